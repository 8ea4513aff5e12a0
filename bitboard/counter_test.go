package bitboard

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func squaresWhere(holds func(Square) bool) (b Set) {
	for s := range NoSquare {
		if holds(s) {
			b |= s.Set()
		}
	}
	return b
}

func TestCounterAgainstIntegers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	limits := []int{math.MinInt, math.MaxInt, 1 << 20, -1 << 20}
	for k := -34; k < 67; k++ {
		limits = append(limits, k)
	}
	var counters [2]Counter
	var counts [2][64]int
	for range 400 { // far enough for the counts to wrap
		side, b := rng.IntN(2), Set(rng.Uint64())
		c := &counters[side]
		own := &counts[side]
		other := &counts[1-side]
		c.Add(b)
		within, total := Set(rng.Uint64()), 0
		for s := range NoSquare {
			own[s] = (own[s] + int(b>>s&1)) % (MaxCount + 1)
			total += own[s] * int(within>>s&1)
			if c.At(s) != own[s] {
				t.Fatalf("At(%v) = %d, want %d", s, c.At(s), own[s])
			}
		}
		if c.Total(within) != total || c.Any() != c.AtLeast(1) || c.Many() != c.AtLeast(2) ||
			c.Exceeds(&counters[1-side]) != squaresWhere(func(s Square) bool { return own[s] > other[s] }) {
			t.Fatalf("Total, Any, Many or Exceeds is wrong for %v", *own)
		}
		for _, k := range limits {
			if c.AtLeast(k) != squaresWhere(func(s Square) bool { return own[s] >= k }) ||
				c.MoreThan(k) != squaresWhere(func(s Square) bool { return own[s] > k }) ||
				c.Exactly(k) != squaresWhere(func(s Square) bool { return own[s] == k }) {
				t.Fatalf("a comparison with %d is wrong for %v", k, *own)
			}
		}
	}
}

func ExampleCounter() {
	var c Counter
	c.Add(FileE)
	c.Add(Rank4)
	fmt.Println(c.Exactly(2).First(), c.At(E1), c.Total(Full))
	// Output: e4 1 16
}
