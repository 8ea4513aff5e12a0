package nnue

import (
	"math/rand/v2"
	"testing"

	"github.com/framchess/fram/chess"
)

func randomNetwork(t testing.TB, s Shape) *Network {
	n, err := NewNetwork(s)
	if err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for _, weights := range [][]int16{n.InputWeights, n.InputBias, n.OutputWeights} {
		for i := range weights {
			weights[i] = int16(rng.IntN(2*MaxOutputWeight+1) - MaxOutputWeight)
		}
	}
	for i := range n.RelationWeights {
		n.RelationWeights[i] = int8(rng.Uint32())
	}
	for i := range n.OutputBias {
		n.OutputBias[i] = rng.Int32N(100)
	}
	return n
}

var bucketed = Shape{Hidden: 256, OutputBuckets: 4, KingMap: [32]uint8{0, 0, 1, 1, 2, 2, 2, 2, 3, 3}}

func with(s Shape, relations Families) Shape {
	s.Relations = relations
	return s
}

func TestGrowingChangesNoScore(t *testing.T) {
	n := randomNetwork(t, Shape{Hidden: 256, OutputBuckets: 4, Relations: PawnPairs})
	if _, err := n.Reshape(with(bucketed, Attacks)); err == nil {
		t.Error("a network lost a family of inputs without an error")
	}
	grown, err := n.Reshape(with(bucketed, Attacks|PawnPairs))
	if err != nil {
		t.Fatal(err)
	}
	for _, fen := range []string{"4k3/pp6/8/8/8/8/6PP/R3K3 w - -", "8/5k2/8/3q4/8/8/1PN5/K7 b - -"} {
		if p := chess.MustParseFEN(fen); grown.Evaluate(&p) != n.Evaluate(&p) {
			t.Errorf("%s: got %d, want %d", fen, grown.Evaluate(&p), n.Evaluate(&p))
		}
	}
}

func TestNarrowingDropsTheUnitsThatMatterLeast(t *testing.T) {
	n := randomNetwork(t, with(bucketed, Attacks|PawnPairs))
	for i := 0; i < len(n.OutputWeights); i += 2 {
		n.OutputWeights[i] = 0
	}
	shape := n.Shape
	shape.Hidden /= 2
	narrow, err := n.Reshape(shape)
	if err != nil {
		t.Fatal(err)
	}
	if p := chess.MustParseFEN("r3k3/pp6/8/3q4/8/8/1PN3PP/R3K3 b - -"); narrow.Evaluate(&p) != n.Evaluate(&p) {
		t.Errorf("got %d, want %d", narrow.Evaluate(&p), n.Evaluate(&p))
	}
	if _, err := narrow.Reshape(n.Shape); err == nil {
		t.Error("a network grew wider without an error")
	}
}

// The walk takes moves back and skips evaluations at random, as a search does.
func TestEveryKernelAgreesWithTheDefinition(t *testing.T) {
	networks := []*Network{Default(), randomNetwork(t, bucketed), randomNetwork(t, with(bucketed, Attacks|PawnPairs))}
	if !testing.Short() {
		narrow := Shape{Hidden: 128, OutputBuckets: 1}
		networks = append(networks, randomNetwork(t, with(narrow, Attacks)), randomNetwork(t, with(narrow, PawnPairs)))
		networks = append(networks, randomNetwork(t, Shape{Hidden: 512, OutputBuckets: 8, Relations: Attacks}))
	}
	for _, n := range networks {
		for _, kernel := range Kernels() {
			e, rng := NewEvaluator(n, kernel), rand.New(rand.NewPCG(2, 2))
			var castlings, promotions, passants int
			for game := range 40 {
				start, _ := chess.Start960(rng.IntN(960), rng.IntN(960))
				if game%4 == 0 {
					start = chess.MustParseFEN("r3k2r/1P4pp/8/2pP1P2/1p6/8/P5p1/R3K2R w KQkq c6")
				}
				line := []chess.Position{start}
				e.Reset(&start)
				for range 200 {
					p := line[len(line)-1]
					if rng.IntN(3) == 0 {
						if got, want := e.Evaluate(&p), n.Evaluate(&p); got != want {
							t.Fatalf("%v, %s, %v: got %d, want %d", kernel, n.Describe(), p, got, want)
						}
					}
					moves := p.LegalMoves()
					if len(line) > 1 && (len(moves) == 0 || rng.IntN(4) == 0) {
						line = line[:len(line)-1]
						e.Pop()
						continue
					}
					m := moves[rng.IntN(len(moves))]
					for _, special := range moves {
						if (p.IsCastling(special) || p.IsEnPassant(special)) && rng.IntN(2) == 0 {
							m = special
						}
					}
					switch {
					case p.IsCastling(m):
						castlings++
					case p.IsEnPassant(m):
						passants++
					case m.Promotion() != chess.NoPieceType:
						promotions++
					}
					e.Push(&p)
					p.Make(m)
					line = append(line, p)
				}
			}
			if min(castlings, promotions, passants) < 10 {
				t.Errorf("only %d castlings, %d promotions and %d en passant captures", castlings, promotions, passants)
			}
		}
	}
}

func TestScoreIgnoresColourAndWing(t *testing.T) {
	n := randomNetwork(t, with(bucketed, Attacks|PawnPairs))
	p := chess.MustParseFEN("6k1/5pp1/8/3n4/8/1B4P1/P7/2K4R w - -")
	swapped, mirrored := p.Mirror(), chess.MustParseFEN("1k6/1pp5/8/4n3/8/1P4B1/7P/R4K2 w - -")
	a := n.Evaluate(&p)
	b := n.Evaluate(&swapped)
	c := n.Evaluate(&mirrored)
	if a != b || a != c {
		t.Errorf("scores %d, %d and %d differ", a, b, c)
	}
}

func TestCrowdedBoards(t *testing.T) {
	n := randomNetwork(t, with(bucketed, Attacks|PawnPairs))
	for _, fen := range []string{
		"knnnnnnn/nnnnnnnn/pppppppp/pppppppp/PPPPPPPP/PPPPPPPP/NNNNNNNN/NNNNNNNK w - -",
		"kqrbnqrb/pppppppp/pppppppp/pppppppp/PPPPPPPP/PPPPPPPP/PPPPPPPP/BRQNBRQK w - -",
	} {
		p := chess.MustParseFEN(fen)
		for _, kernel := range Kernels() {
			e := NewEvaluator(n, kernel)
			e.Reset(&p)
			if got, want := e.Evaluate(&p), n.Evaluate(&p); got != want {
				t.Errorf("%v, %s: got %d, want %d", kernel, fen, got, want)
			}
		}
	}
}

func BenchmarkMoveAndEvaluate(b *testing.B) {
	for _, kernel := range Kernels() {
		b.Run(kernel.String(), func(b *testing.B) {
			p, e := chess.Start(), NewEvaluator(Default(), kernel)
			m := p.LegalMoves()[0]
			next, _ := p.Play(m)
			e.Reset(&p)
			for b.Loop() {
				e.Push(&p)
				e.Evaluate(&next)
				e.Pop()
			}
		})
	}
}
