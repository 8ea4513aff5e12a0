//go:build !purego

package scan

import "golang.org/x/sys/cpu"

// hasAVX512 is a variable so that tests can run the AVX2 code too.
var hasAVX512 = cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ

// sift is siftPlain, in vector registers where it can be.
func sift(s *Set, p Pair, multipliers []uint64) []uint64 {
	if s.Form == Mul64 && hasAVX512 && len(multipliers) > 0 {
		return multipliers[:siftAVX512(&multipliers[0], len(multipliers), p.A, p.B, ^uint64(0)<<(64-s.Bits))]
	}
	whole := len(multipliers) &^ 7
	if s.Form != Mul64 || whole == 0 || !cpu.X86.HasAVX2 {
		return siftPlain(s, p, multipliers)
	}
	kept := siftAVX2(&multipliers[0], whole, p.A, p.B, uint64(32-s.Bits))
	return append(multipliers[:kept], siftPlain(s, p, multipliers[whole:])...)
}

//go:noescape
func siftAVX2(multipliers *uint64, n int, a, b, shift uint64) (kept int)

//go:noescape
func siftAVX512(multipliers *uint64, n int, a, b, slotBits uint64) (kept int)

func crowdClash(c *crowd, keys *[crowdKeys]entry, m uint64) int {
	if cpu.X86.HasBMI2 {
		return crowdClashBMI2(c, keys, m)
	}
	return crowdClashPlain(c, keys, m)
}

//go:noescape
func crowdClashBMI2(c *crowd, keys *[crowdKeys]entry, m uint64) int

func mixRun(mixed []uint64, first uint64) {
	whole := 0
	if hasAVX512 && len(mixed) >= 8 {
		whole = len(mixed) &^ 7
		mixRunAVX512(&mixed[0], whole, first)
	}
	mixRunPlain(mixed[whole:], first+uint64(whole))
}

//go:noescape
func mixRunAVX512(mixed *uint64, n int, first uint64)

func pick(multipliers, fractions []uint64, top uint64) {
	whole := len(multipliers) &^ 7
	switch {
	case whole == 0 || !cpu.X86.HasAVX2:
		whole = 0
	case hasAVX512:
		pickAVX512(&multipliers[0], &fractions[:whole][0], whole, top)
	default:
		pickAVX2(&multipliers[0], &fractions[:whole][0], whole, top)
	}
	pickPlain(multipliers[whole:], fractions[whole:], top)
}

//go:noescape
func pickAVX512(multipliers, fractions *uint64, n int, top uint64)

//go:noescape
func pickAVX2(multipliers, fractions *uint64, n int, top uint64)

func addTo(sums, terms []uint64, n uint64) {
	if !cpu.X86.HasAVX2 || len(sums) < 8 {
		addToPlain(sums, terms, n)
		return
	}
	addToAVX2(&sums[0], &terms[:len(sums)][0], len(sums), n)
}

//go:noescape
func addToAVX2(sums, terms *uint64, count int, n uint64)
