package classic

import (
	"math/rand/v2"
	"testing"

	"github.com/framchess/fram/chess"
)

// randomPositions returns the positions of random games, a few of them Chess960, and some crowded ones.
func randomPositions(games int) (positions []chess.Position) {
	if testing.Short() {
		games = games/8 + 1
	}
	random := rand.New(rand.NewPCG(6, 6))
	for game := range games {
		p := chess.Start()
		if game%4 == 3 {
			p, _ = chess.Start960(random.IntN(960), random.IntN(960))
		}
		for ply := 0; ply < 300 && p.CountMoves() > 0; ply++ {
			moves := p.LegalMoves()
			p.Make(moves[random.IntN(len(moves))])
			positions = append(positions, p)
		}
	}
	for _, fen := range []string{
		"QQQQQBRK/QQQQQQPP/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/ppQQQQQQ/kbQQQQQQ b - -",
		"7k/pppppppp/pppppppp/pppppppp/PPPPPPPP/PPPPPPPP/PPPPPPPP/7K w - -",
		"NNNNNNNk/NNNNNpNN/NNNNNNpN/NNNNNNNN/nnnnnnnn/nPnnnnnn/nnPnnnnn/Knnnnnnn w - -",
		"qqqqqqqk/qqqqqqqq/8/8/8/8/QQQQQQQQ/KQQQQQQQ w - -",
	} {
		positions = append(positions, chess.MustParseFEN(fen))
	}
	return positions
}

func TestColoursAndWingsAreAlike(t *testing.T) {
	e := New()
	for _, p := range randomPositions(100) {
		want, mirror := e.Evaluate(&p), p.Mirror()
		if got := e.Evaluate(&mirror); got != want {
			t.Fatalf("%v scores %d, and %d with the colours swapped", p, want, got)
		}
		if p.CastlingRooks() != 0 {
			continue
		}
		var board [64]chess.Piece
		for s, piece := range p.All() {
			board[s.FlipFile()] = piece
		}
		mirror, _ = chess.NewPosition(board, p.Turn())
		if got := e.Evaluate(&mirror); got != want {
			t.Fatalf("%v scores %d, and %d with the wings swapped", p, want, got)
		}
	}
}

// Explain uses no cache, so this also shows that the caches never change a score.
func TestTermsAddUpToTheScore(t *testing.T) {
	e := New()
	for i, p := range randomPositions(100) {
		score := e.Evaluate(&p) * (1 - 2*int(p.Turn()))
		if i%7 != 0 && p.Occupied().Count() <= 32 {
			continue
		}
		terms, _ := Explain(&p)
		sum := 0
		for _, term := range terms {
			sum += term.Net
		}
		if sum != score {
			t.Fatalf("%v scores %d for White, but its terms add up to %d", p, score, sum)
		}
	}
}

func TestCachesNeverChangeAScore(t *testing.T) {
	positions := randomPositions(100) // enough to overwrite most entries
	warm, cold := New(), New()
	for range 2 {
		for _, p := range positions {
			cold.board.load(&p)
			*cold.pawnStructure(&p), *cold.material(&p) = pawnEntry{}, materialEntry{}
			if got, want := warm.Evaluate(&p), cold.Evaluate(&p); got != want {
				t.Fatalf("%v scores %d from the caches and %d without", p, got, want)
			}
		}
	}
}

func TestLazyExit(t *testing.T) {
	e := New()
	exits, wrong := 0, 0
	for _, p := range randomPositions(100) {
		want := e.Evaluate(&p)
		switch got, full := e.EvaluateLazy(&p, -50, 50); {
		case full && got != want:
			t.Fatalf("%v: the full score is %d, not %d", p, want, got)
		case !full && max(got, -got) < 50+lazyMargin:
			t.Fatalf("%v: stopped early at %d", p, got)
		case !full:
			exits++
			wrong += one(got > 0 && want < 50 || got < 0 && want > -50)
		}
	}
	// Random play leaves far more hanging than a search does.
	if exits == 0 || wrong > exits/20 {
		t.Errorf("%d of %d early exits were on the wrong side of the window", wrong, exits)
	}
}

func TestEvaluateDoesNotAllocate(t *testing.T) {
	e, positions := New(), randomPositions(1)
	if n := testing.AllocsPerRun(1, func() {
		for i := range positions {
			e.Evaluate(&positions[i])
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkEvaluate scores the children of positions from one game, as a search would.
func BenchmarkEvaluate(b *testing.B) {
	var positions []chess.Position
	for _, p := range randomPositions(1)[:150] {
		for m := range p.Moves() {
			child, _ := p.Play(m)
			positions = append(positions, child)
		}
	}
	e := New()
	for i := 0; b.Loop(); i++ {
		e.Evaluate(&positions[i%len(positions)])
	}
}
