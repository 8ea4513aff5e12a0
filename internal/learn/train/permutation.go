package train

import "math/bits"

// permutation is a pseudo-random order of 0 to size-1 that takes no memory and can start anywhere.
type permutation struct {
	size, mask uint64
	shift      uint
	keys       [4]uint64
}

func newPermutation(size int, seed uint64) *permutation {
	width := uint(bits.Len(uint(size - 1)))
	p := &permutation{size: uint64(size), mask: 1<<width - 1, shift: width/2 + 1}
	for i := range p.keys {
		seed = mix(seed)
		p.keys[i] = seed
	}
	return p
}

// at scrambles i by steps that can each be undone, again and again until it falls inside the range.
func (p *permutation) at(i int) int {
	for x := uint64(i); ; {
		for _, key := range &p.keys {
			x = (x*(key|1) + key>>32) & p.mask
			x ^= x >> (p.shift & 63)
		}
		if x < p.size {
			return int(x)
		}
	}
}
