//go:build !purego

package scan

import "golang.org/x/sys/cpu"

// sift is siftPlain, in vector registers where it can be.
func sift(s *Set, p Pair, multipliers []uint64) []uint64 {
	whole := len(multipliers) &^ 7
	if s.Form != Mul64 || whole == 0 || !cpu.X86.HasAVX2 {
		return siftPlain(s, p, multipliers)
	}
	kept := siftAVX2(&multipliers[0], whole, p.A, p.B, uint64(32-s.Bits))
	return append(multipliers[:kept], siftPlain(s, p, multipliers[whole:])...)
}

//go:noescape
func siftAVX2(multipliers *uint64, n int, a, b, shift uint64) (kept int)

func crowdClash(c *crowd, keys *[crowdKeys]entry, m uint64) int {
	if cpu.X86.HasBMI2 {
		return crowdClashBMI2(c, keys, m)
	}
	return crowdClashPlain(c, keys, m)
}

//go:noescape
func crowdClashBMI2(c *crowd, keys *[crowdKeys]entry, m uint64) int

func pick(multipliers, fractions []uint64, top uint64) {
	whole := 0
	if cpu.X86.HasAVX2 && len(multipliers) >= 4 {
		whole = len(multipliers) &^ 3
		pickAVX2(&multipliers[0], &fractions[:whole][0], whole, top)
	}
	pickPlain(multipliers[whole:], fractions[whole:], top)
}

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
