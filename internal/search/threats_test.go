package search

import (
	"math/rand/v2"
	"testing"

	"github.com/framchess/fram/chess"
)

func TestGivesCheckAgreesWithPlayingTheMove(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var list chess.MoveList
	discovered := 0
	for range 100 {
		p := chess.Start()
		for ply := 0; ply < 200 && !p.Outcome().Over(); ply++ {
			moves := p.Generate(&list, chess.Noisy|chess.Quiet)
			for _, m := range moves {
				if p.IsCastling(m) || p.IsEnPassant(m) || m.Promotion() != chess.NoPieceType {
					continue
				}
				var next chess.Position
				p.MakeInto(&next, m)
				if givesCheck(&p, m) != next.InCheck() {
					t.Fatalf("%v in %v: givesCheck is %v", m, p, !next.InCheck())
				}
				discovered += one(next.Checkers()&^m.To().Set() != 0)
			}
			p.Make(moves[rng.IntN(len(moves))])
		}
	}
	if discovered == 0 {
		t.Error("no game had a discovered check")
	}
}

func TestASupportedCheckBesideTheKingComesFirst(t *testing.T) {
	s := newSearcher(t)
	s.SetThreads(1)
	w := s.workers[0]
	w.prepare(&run{Config: Config{Techniques: Fram}, hash: s.hash, root: chess.MustParseFEN("5rk1/5p1p/5PpQ/8/8/8/8/K7 w - - 0 1")})
	w.at(0).findThreats()
	p := &w.pickers[0][0]
	p.start(chess.NoMove, chess.NoMove, false, true)
	if m := w.pick(p, 0); m.String() != "h6g7" {
		t.Errorf("picked %v before the mate", m)
	}
}
