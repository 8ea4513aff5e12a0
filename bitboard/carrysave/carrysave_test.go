package carrysave

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/framchess/fram/bitboard"
)

// inputs returns n words of each kind: empty, full, sparse, even and dense.
func inputs(rng *rand.Rand, n int) (all [5][]bitboard.Set) {
	for range n {
		a := rng.Uint64()
		b := rng.Uint64()
		c := rng.Uint64()
		for i, word := range [...]uint64{0, ^uint64(0), a & b & c, a, a | b | c} {
			all[i] = append(all[i], bitboard.Set(word))
		}
	}
	return all
}

func slowCounts(sets []bitboard.Set) (total uint64, positions [64]uint64) {
	for _, b := range sets {
		total += uint64(bits.OnesCount64(uint64(b)))
		for i := range positions {
			positions[i] += uint64(b >> i & 1)
		}
	}
	return total, positions
}

func checkPlanes(t *testing.T, sets []bitboard.Set, count int, planes ...bitboard.Set) {
	t.Helper()
	total, positions := slowCounts(sets)
	want := make([]bitboard.Set, bits.Len(uint(len(sets))))
	for i := range want {
		for s, n := range positions {
			want[i] |= bitboard.Set(n>>i&1) << s
		}
	}
	if uint64(count) != total || !slices.Equal(planes, want) {
		t.Fatalf("%d words give %d bits in %#x, want %d in %#x", len(sets), count, planes, total, want)
	}
}

// Each bit position is a case of its own, so 512 rounds cover every combination of 15 inputs.
func TestPacksOnEveryCombination(t *testing.T) {
	for round := range 512 {
		var w [15]bitboard.Set
		for i := range w {
			for s := range 64 {
				w[i] |= bitboard.Set((round*64+s)>>i&1) << s
			}
		}
		w7, w10 := (*[7]bitboard.Set)(w[:]), (*[10]bitboard.Set)(w[:])
		checkPlanes(t, w[:3], Count3(w[0], w[1], w[2]), Odd(w[0], w[1], w[2]), Majority(w[0], w[1], w[2]))
		ones, twos, fours := Pack7(w7)
		checkPlanes(t, w7[:], Count7(w7), ones, twos, fours)
		ones, twos, fours, eights := Pack10(w10)
		checkPlanes(t, w10[:], Count10(w10), ones, twos, fours, eights)
		ones, twos, fours, eights = Pack15(&w)
		checkPlanes(t, w[:], Count15(&w), ones, twos, fours, eights)
	}
}

func TestAccumulatorInUnevenSteps(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, sets := range inputs(rng, 1100) {
		var a Accumulator
		for done, n := 0, 0; done+n <= len(sets); n = rng.IntN(40) {
			a.Add(sets[done : done+n]...)
			done += n
			checkPlanes(t, sets[:done], int(a.Count()), a.Planes()...)
		}
	}
}

// checkSlices tries every length up to beyond two calls of the widest kernel, at changing alignments.
func checkSlices(t *testing.T, count func([]bitboard.Set) uint64, positions func(*[64]uint64, []bitboard.Set)) {
	longest := 4200
	if testing.Short() {
		longest = 1100
	}
	for kind, all := range inputs(rand.New(rand.NewPCG(1, 2)), longest+8) {
		sets := all[kind:]
		var total uint64
		var want [64]uint64
		for i := range want {
			want[i] = 1<<32 - uint64(i) // the counts are added to, in all 64 bits
		}
		start := want
		for n := range longest {
			got := start
			positions(&got, sets[:n])
			if got != want || count(sets[:n]) != total {
				t.Fatalf("%d words of kind %d give %d and %v, want %d and %v", n, kind, count(sets[:n]), got, total, want)
			}
			for b := sets[n]; b != 0; b = b.Rest() {
				want[b.First()]++
				total++
			}
		}
	}
}

func TestSlices(t *testing.T) {
	checkSlices(t, Count, CountPositions)
	var counts [64]uint64
	CountPositions(&counts, []uint64(nil))
	if Count([]uint64(nil)) != 0 || counts != [64]uint64{} {
		t.Error("a nil slice has bits")
	}
}

func TestPortableSlices(t *testing.T) { checkSlices(t, countPortable, countPositionsPortable) }

func ExampleCountPositions() {
	words := []uint64{0b001, 0b011, 0b111}
	var counts [64]uint64
	CountPositions(&counts, words)
	fmt.Println(Count(words), counts[:4])
	// Output: 6 [3 2 1 0]
}

var sink uint64

func BenchmarkSlice(b *testing.B) {
	for _, size := range []int{128, 256, 512, 1 << 10, 4 << 10, 64 << 10, 1 << 20} {
		sets := inputs(rand.New(rand.NewPCG(1, 2)), size/8)[3]
		var counts [64]uint64
		run := func(name string, pass func()) {
			b.Run(fmt.Sprintf("%d/%s", size, name), func(b *testing.B) {
				b.SetBytes(int64(size))
				for range b.N {
					pass()
				}
			})
		}
		run("plain", func() { sink += countPlain(sets) })
		run("Count", func() { sink += Count(sets) })
		run("CountPositions", func() { CountPositions(&counts, sets) })
	}
}

func BenchmarkFifteen(b *testing.B) {
	w := (*[15]bitboard.Set)(inputs(rand.New(rand.NewPCG(1, 2)), 15)[3])
	b.Run("plain", func(b *testing.B) {
		for range b.N {
			sink += countPlain(w[:])
		}
	})
	b.Run("Count15", func(b *testing.B) {
		for range b.N {
			sink += uint64(Count15(w))
		}
	})
}
