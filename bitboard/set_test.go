package bitboard

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSetAgainstSquareLists(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 500 {
		b := Set(rng.Uint64()&rng.Uint64()) >> (i % 65)
		var list []Square
		var want [5]Set
		for s := range Square(64) {
			if b>>s&1 == 0 {
				continue
			}
			list = append(list, s)
			for j, d := range [5][2]int{{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {0, 7 - 2*s.Rank()}} {
				if file, rank := s.File()+d[0], s.Rank()+d[1]; uint(file|rank) < 8 {
					want[j] |= FileOf(Square(file)) & RankOf(SquareAt(0, rank))
				}
			}
		}
		first, last := NoSquare, NoSquare
		if n := len(list); n > 0 {
			first, last = list[0], list[n-1]
		}
		if !slices.Equal(slices.Collect(b.Squares()), list) || Of(list...) != b || b.Count() != len(list) ||
			b.Many() != (len(list) > 1) || b.First() != first || b.Last() != last {
			t.Fatalf("scans disagree on\n%v", b)
		}
		if want != [5]Set{b.North(), b.South(), b.East(), b.West(), b.FlipRanks()} {
			t.Fatalf("shifts disagree on\n%v", b)
		}
	}
}

func FuzzParseSquare(f *testing.F) {
	for _, name := range []string{"a1", "h8", "i1", "a9", "a0", "é", ""} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if s, err := ParseSquare(name); !errors.Is(err, ErrSquare) && (s >= NoSquare || s.String() != name) {
			t.Errorf("%q gives %v, %v", name, s, err)
		}
	})
}

func ExampleSet_Subsets() {
	for subset := range Of(A1, H8).Subsets() {
		fmt.Printf("%v\n", slices.Collect(subset.Squares()))
	}
	// Output:
	// []
	// [a1]
	// [h8]
	// [a1 h8]
}
