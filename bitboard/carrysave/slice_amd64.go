//go:build !purego

package carrysave

//go:generate go run -C asm . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg carrysave

import (
	"golang.org/x/sys/cpu"

	"github.com/framchess/fram/bitboard"
)

// vector is a kind of register, given as the number of words in it.
type vector int

const (
	scalar vector = 1
	avx2   vector = 4
	avx512 vector = 8
)

// shortSlice is the length below which POPCNT is done before a kernel has counted its planes.
const shortSlice = 32

func widest() vector {
	switch {
	case !cpu.X86.HasAVX2:
		return scalar
	case cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW:
		return avx512
	}
	return avx2
}

func count(sets []bitboard.Set) uint64 {
	if v := widest(); v != scalar && len(sets) >= shortSlice {
		return v.count(sets)
	}
	return countPortable(sets)
}

func countPositions(counts *[64]uint64, sets []bitboard.Set) {
	if v := widest(); v != scalar {
		v.countPositions(counts, sets)
	} else {
		countPositionsPortable(counts, sets)
	}
}

// chunk returns how many of n words one call of a kernel takes. Its eight planes hold 255 vectors,
// and it is fastest on whole blocks of 32.
func (v vector) chunk(n int) int {
	if n > 255*int(v) {
		return 7 * 32 * int(v)
	}
	return n
}

func (v vector) count(sets []bitboard.Set) (total uint64) {
	for len(sets) > 0 {
		n := v.chunk(len(sets))
		if v == avx512 {
			total += countAVX512((*uint64)(&sets[0]), n)
		} else {
			total += countAVX2((*uint64)(&sets[0]), n)
		}
		sets = sets[n:]
	}
	return total
}

func (v vector) countPositions(counts *[64]uint64, sets []bitboard.Set) {
	for len(sets) > 0 {
		n := v.chunk(len(sets))
		if v == avx512 {
			positionsAVX512(counts, (*uint64)(&sets[0]), n)
		} else {
			positionsAVX2(counts, (*uint64)(&sets[0]), n)
		}
		sets = sets[n:]
	}
}
