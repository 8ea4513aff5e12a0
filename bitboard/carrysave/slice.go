package carrysave

import (
	"math/bits"
	"unsafe"

	"github.com/framchess/fram/bitboard"
)

// Count returns the number of bits set in words. Long slices go through a Harley-Seal tree of adders,
// in AVX-512 or AVX2 where the processor has them.
func Count[Word ~uint64](words []Word) uint64 { return count(asSets(words)) }

// CountPositions adds to counts[i] the number of words that have bit i set.
func CountPositions[Word ~uint64](counts *[64]uint64, words []Word) {
	countPositions(counts, asSets(words))
}

func asSets[Word ~uint64](words []Word) []bitboard.Set {
	return unsafe.Slice((*bitboard.Set)(unsafe.Pointer(unsafe.SliceData(words))), len(words))
}

func countPlain(sets []bitboard.Set) (n uint64) {
	for _, b := range sets {
		n += uint64(b.Count())
	}
	return n
}

func countPortable(sets []bitboard.Set) uint64 {
	// Go has a population count instruction on most 64-bit processors, and scalar adders lose to it.
	if bits.UintSize == 64 || len(sets) < 64 {
		return countPlain(sets)
	}
	var a Accumulator
	a.Add(sets...)
	return a.Count()
}

func countPositionsPortable(counts *[64]uint64, sets []bitboard.Set) {
	var a Accumulator
	a.Add(sets...)
	a.CountPositions(counts)
}
