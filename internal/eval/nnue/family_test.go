package nnue

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/framchess/fram/chess"
)

// Stored networks depend on these numbers.
func TestRowsOfAKnownPosition(t *testing.T) {
	p := chess.MustParseFEN("k7/8/2n5/1p6/P7/8/8/KRR5 w - -")
	view := new(Shape).ViewOf(chess.White, p.King(chess.White))
	attack := func(attacker, target chess.PieceType, colors, square int) int {
		return (int(attacker-1)*6+int(target))*256 + colors*64 + square
	}
	want := []int{
		attack(chess.Rook, chess.Pawn, 1, 33),
		attack(chess.Rook, chess.Knight, 1, 42),
		attack(chess.Rook, chess.Rook, 0, 1),
		attack(chess.Rook, chess.Rook, 0, 2),
		attack(chess.King, chess.Rook, 0, 1),
	}
	if got := Attacks.Define(&p, view); !slices.Equal(got, want) {
		t.Errorf("the attacks are %v, want %v", got, want)
	}

	p = chess.MustParseFEN("k7/8/8/8/8/P7/P7/KR6 w - -")
	want = []int{attack(chess.Rook, 0, 1, 49), attack(chess.Rook, 0, 1, 57), attack(chess.King, chess.Pawn, 0, 8), attack(chess.King, chess.Rook, 0, 1)}
	want = append(want, attackRows+7) // seven pairs lie on the second rank
	if got := (Attacks | PawnPairs).Define(&p, view); !slices.Equal(got, want) {
		t.Errorf("the relations are %v, want %v", got, want)
	}
}

func TestListerAgreesWithTheDefinitions(t *testing.T) {
	shape := with(bucketed, Attacks|PawnPairs)
	lister, rng := NewLister(shape), rand.New(rand.NewPCG(3, 3))
	p := chess.Start()
	for range 3000 {
		moves := p.LegalMoves()
		if len(moves) == 0 || p.FullmoveNumber() > 100 {
			p, _ = chess.Start960(rng.IntN(960), rng.IntN(960))
			continue
		}
		p.Make(moves[rng.IntN(len(moves))])
		var board Board
		board.set(&p)
		pieces, relations := lister.List(board)
		for side := range chess.Color(2) {
			view := shape.ViewOf(side, p.King(side))
			var got, want []int
			for _, rows := range slices.Concat(pieces, relations) {
				got = append(got, int(rows.Of(side)))
			}
			for s, piece := range p.All() {
				want = append(want, view.Row(piece, s))
			}
			for _, row := range shape.Relations.Define(&p, view) {
				want = append(want, shape.PieceRows()+row)
			}
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) {
				t.Fatalf("%v as %v sees it:\ngot  %v\nwant %v", p, side, got, want)
			}
		}
	}
}

func TestFactorsStayInTheirFamily(t *testing.T) {
	for _, f := range families() {
		for row := range f.rows {
			if factor := f.factor(row); factor < 0 || factor >= f.factors {
				t.Fatalf("row %d of %s has factor %d of %d", row, f.name, factor, f.factors)
			}
		}
	}
}
