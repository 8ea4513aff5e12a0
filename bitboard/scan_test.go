package bitboard_test

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/bitboard/soft"
	"github.com/framchess/fram/bitboard/table16"
)

func checkScans(t *testing.T, word uint64) {
	b, count := bitboard.Set(word), bits.OnesCount64(word)
	first, last := bitboard.Square(bits.TrailingZeros64(word)), bitboard.NoSquare
	if word != 0 {
		last = bitboard.Square(bits.Len64(word) - 1)
	}
	scans := [...]bitboard.Square{b.First(), soft.First(b), table16.First(b), b.Last(), soft.Last(b), table16.Last(b)}
	if scans != [...]bitboard.Square{first, first, first, last, last, last} {
		t.Fatalf("the scans of %#x are %v, want %v and %v", word, scans, first, last)
	}
	counts := [...]int{b.Count(), soft.Count(b), soft.CountHalves(b), table16.Count(b)}
	if counts != [...]int{count, count, count, count} || count <= 15 && soft.CountSparse(b) != count {
		t.Fatalf("the counts of %#x are %v and %d, want %d", word, counts, soft.CountSparse(b), count)
	}
}

func TestScansAndCountsAgainstMathBits(t *testing.T) {
	for i := range 65 {
		for j := range 65 {
			// Runs of more than 53 ones are the words that round up as doubles.
			for _, word := range [...]uint64{1<<i - 1<<j, 1<<i | 1<<j} {
				checkScans(t, word)
				checkScans(t, ^word)
			}
		}
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range uint64(1 << 16) {
		for shift := 0; shift < 64; shift += 16 {
			checkScans(t, i<<shift)
		}
		checkScans(t, rng.Uint64()>>(i%64))
		checkScans(t, rng.Uint64()&rng.Uint64())
	}
}

var sink int

// BenchmarkWord times 4,096 sparse sets. Each loop is spelt out so that the call in it is inlined.
func BenchmarkWord(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	sets := make([]bitboard.Set, 4096)
	for i := range sets {
		for range 1 + rng.IntN(8) {
			sets[i] |= 1 << rng.IntN(64)
		}
	}
	run := func(name string, pass func() int) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				sink += pass()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(len(sets)), "ns/word")
		})
	}
	run("Set.First", func() (n int) {
		for _, s := range sets {
			n += int(s.First())
		}
		return n
	})
	run("soft.First", func() (n int) {
		for _, s := range sets {
			n += int(soft.First(s))
		}
		return n
	})
	run("table16.First", func() (n int) {
		for _, s := range sets {
			n += int(table16.First(s))
		}
		return n
	})
	run("Set.Last", func() (n int) {
		for _, s := range sets {
			n += int(s.Last())
		}
		return n
	})
	run("soft.Last", func() (n int) {
		for _, s := range sets {
			n += int(soft.Last(s))
		}
		return n
	})
	run("table16.Last", func() (n int) {
		for _, s := range sets {
			n += int(table16.Last(s))
		}
		return n
	})
	run("Set.Count", func() (n int) {
		for _, s := range sets {
			n += s.Count()
		}
		return n
	})
	run("soft.Count", func() (n int) {
		for _, s := range sets {
			n += soft.Count(s)
		}
		return n
	})
	run("soft.CountHalves", func() (n int) {
		for _, s := range sets {
			n += soft.CountHalves(s)
		}
		return n
	})
	run("soft.CountSparse", func() (n int) {
		for _, s := range sets {
			n += soft.CountSparse(s)
		}
		return n
	})
	run("table16.Count", func() (n int) {
		for _, s := range sets {
			n += table16.Count(s)
		}
		return n
	})
}
