package attack_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
)

func TestAttacksAgainstGeometry(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 64 * 64 {
		s, occupied := bitboard.Square(i%64), bitboard.Set(rng.Uint64()&rng.Uint64())
		for to := range bitboard.NoSquare {
			df := to.File() - s.File()
			dr := to.Rank() - s.Rank()
			n := s.Distance(to)
			straight, diagonal := n > 0 && df*dr == 0, n > 0 && df*df == dr*dr
			var between bitboard.Set
			for k := 1; k < n && (straight || diagonal); k++ {
				between |= bitboard.SquareAt(s.File()+df/n*k, s.Rank()+dr/n*k).Set()
			}
			open := between&occupied == 0
			got := [...]bitboard.Set{
				attack.King(s), attack.Knight(s), attack.WhitePawns(s.Set()), attack.BlackPawns(s.Set()), attack.RookRays(s),
				attack.BishopRays(s), attack.Rook(s, occupied), attack.Bishop(s, occupied), attack.Queen(s, occupied), attack.Line(s, to),
			}
			for j, want := range [...]bool{
				n == 1, df*df+dr*dr == 5, diagonal && dr == 1, diagonal && dr == -1, straight,
				diagonal, straight && open, diagonal && open, (straight || diagonal) && open, straight || diagonal,
			} {
				if got[j].Has(to) != want || attack.Between(s, to) != between {
					t.Fatalf("function %d or Between is wrong from %v to %v on\n%v", j, s, to, occupied)
				}
			}
		}
	}
}

func ExampleRook() {
	blockers := bitboard.Of(bitboard.C1, bitboard.A3)
	fmt.Printf("%v\n", slices.Collect(attack.Rook(bitboard.A1, blockers).Squares()))
	// Output: [b1 c1 a2 a3]
}
