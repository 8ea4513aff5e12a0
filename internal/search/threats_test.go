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

func TestAttacksDearerAgreesWithPlayingTheMove(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	threats := 0
	for range 50 {
		p := chess.Start()
		for ply := 0; ply < 120 && !p.Outcome().Over(); ply++ {
			moves := p.LegalMoves()
			for _, m := range moves {
				piece := p.PieceAt(m.From())
				if p.IsNoisy(m) || piece.Type() == chess.King {
					continue
				}
				var next chess.Position
				p.MakeInto(&next, m)
				want := false
				for s := range (piece.Attacks(m.To(), p.Occupied()) & next.Side(next.Turn())).Squares() { // a retreat along a line is no news
					want = want || next.PieceAt(s).Type().Value() > piece.Type().Value()
				}
				if !next.InCheck() && attacksDearer(&p, m) != want {
					t.Fatalf("%v in %v: want %v", m, p, want)
				}
				threats += one(want)
			}
			p.Make(moves[rng.IntN(len(moves))])
		}
	}
	if threats == 0 {
		t.Error("no game had a threat")
	}
}

func TestHarassedAndBesieged(t *testing.T) {
	for fen, want := range map[string][2]bool{
		"4k3/8/8/3p4/4N3/8/8/4K3 w - -":         {true, false},
		"4k3/8/8/3b4/4N3/8/8/4K3 w - -":         {false, false},
		"4r1k1/8/8/8/4Q3/8/8/6K1 w - -":         {true, false},
		"5rk1/5p1p/6p1/8/3B4/8/8/K7 b - -":      {false, true},
		"5rk1/5p1p/6p1/8/8/8/3B4/K7 b - -":      {false, false},
		"5rk1/5p1p/6pB/8/3B4/8/8/K7 b - - 0 40": {true, true},
	} {
		f := frame{pos: chess.MustParseFEN(fen)}
		f.findThreats()
		if got := [2]bool{f.isHarassed(), f.isBesieged()}; got != want {
			t.Errorf("%s: got %v, want %v", fen, got, want)
		}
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
