package mate

import (
	"math/rand/v2"
	"testing"

	"github.com/framchess/fram/chess"
)

// firstMate runs a hunt until it has a line.
func firstMate(h *Hunt, nodes uint64) []chess.Move {
	for h.Line() == nil && !h.Over() && h.Nodes() < nodes {
		h.Run(100)
	}
	return h.Line()
}

func TestHuntedMatesAreTrue(t *testing.T) {
	rng, solver := rand.New(rand.NewPCG(2, 7)), newSolver(t)
	var h Hunt
	checked := map[bool]int{}
	for i := range 3 * *randomPositions {
		p, defending := randomPosition(rng), i%2 == 1
		moves := p.LegalMoves()
		if defending && len(moves) > 0 {
			p.Make(moves[rng.IntN(len(moves))])
		}
		if p.CountMoves() == 0 {
			continue
		}
		h.Start(&p, chess.White, nil, nil)
		line := firstMate(&h, 2000)
		end := p
		for _, m := range line {
			if !end.IsLegal(m) {
				t.Fatalf("%v: %v is illegal", p, line)
			}
			end.Make(m)
		}
		if line != nil && (!end.IsCheckmate() || end.Turn() != chess.Black) {
			t.Fatalf("%v: %v does not mate Black", p, line)
		}
		if length := (len(line) + 1) / 2; length > 0 && length <= 4 {
			checked[defending]++
			if solver.Solve(t.Context(), Problem{Position: p, Moves: length, Defending: defending, AnyKey: true}).Mate == 0 {
				t.Fatalf("%v: %v is not forced", p, line)
			}
		}
	}
	if min(checked[false], checked[true]) < 5 {
		t.Errorf("too few mates were checked: %v", checked)
	}
}

func TestHuntCarriesAMateThrough(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 7))
	longest := 0
	for range *randomPositions {
		var h Hunt
		var earlier []uint64
		p := randomPosition(rng)
		h.Start(&p, chess.White, nil, nil)
		line := firstMate(&h, 3000)
		longest = max(longest, len(line))
		for len(line) > 1 {
			earlier = append(earlier, p.Key())
			p.Make(line[0])
			earlier = append(earlier, p.Key())
			defences := p.LegalMoves()
			p.Make(defences[rng.IntN(len(defences))])
			h.Start(&p, chess.White, earlier, nil)
			following, before := h.Following(), len(line)
			line = firstMate(&h, 3000)
			if !following || line == nil || len(line) >= before {
				t.Fatalf("%v: a mate in %d plies became %v", p, before, line)
			}
		}
	}
	if longest < 9 {
		t.Errorf("the longest mate had only %d plies", longest)
	}
}

func TestHuntKeepsTheRulesOfAGame(t *testing.T) {
	const fen = "k7/8/2K5/8/8/8/8/7R w - -"
	p := chess.MustParseFEN(fen + " 9 20")
	kb6, kc7 := chess.NewMove(chess.C6, chess.B6), chess.NewMove(chess.C6, chess.C7)
	after, _ := p.Play(kb6)
	for _, c := range []struct {
		name    string
		p       chess.Position
		earlier []uint64
		among   []chess.Move
		want    chess.Move
	}{
		{"one first move", p, nil, []chess.Move{kb6}, kb6},
		{"a repetition", p, []uint64{after.Key()}, []chess.Move{kb6}, chess.NoMove},
		{"another key", p, []uint64{after.Key()}, []chess.Move{kb6, kc7}, kc7},
		{"mate on the last ply", chess.MustParseFEN(fen + " 97 90"), nil, []chess.Move{kb6}, kb6},
		{"the 50-move rule", chess.MustParseFEN(fen + " 98 90"), nil, nil, chess.NoMove},
	} {
		var h Hunt
		h.Start(&c.p, chess.White, c.earlier, c.among)
		if got := append(firstMate(&h, 5000), chess.NoMove)[0]; got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
