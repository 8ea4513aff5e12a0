package scan

import "math/bits"

// Mix is the finaliser of SplitMix64: a bijection that scatters its input.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// mixRunPlain mixes first and the numbers after it.
func mixRunPlain(mixed []uint64, first uint64) {
	for i := range mixed {
		mixed[i] = Mix(first + uint64(i))
	}
}

// Random is a SplitMix64 generator, which the GPU kernels repeat bit for bit.
type Random uint64

// Next returns 64 random bits.
func (r *Random) Next() uint64 {
	*r += 0x9e3779b97f4a7c15
	return Mix(uint64(*r))
}

// Below returns a number from 0 to n-1.
func (r *Random) Below(n int) int { return int(r.Next() >> 32 * uint64(n) >> 32) }

// Thin returns a number with about one bit in eight set.
func (r *Random) Thin() uint64 {
	a, b := r.Next(), r.Next()
	return a & b & r.Next()
}

// A draw with a given number of bits set follows Floyd's method, which never draws again: for each
// top in turn, it sets a bit from 0 to top, or else top itself. One random fraction serves several.
const (
	fractionBits     = 57
	picksPerFraction = 8
)

// pickPlain sets one more bit in each multiplier, and leaves in each fraction what it did not use.
func pickPlain(multipliers, fractions []uint64, top uint64) {
	for i, m := range multipliers {
		x := fractions[i] % (1 << fractionBits) * (top + 1)
		bit := uint64(1) << (x >> fractionBits & 63)
		if m&bit != 0 {
			bit = 1 << (top & 63)
		}
		multipliers[i] = m | bit
		fractions[i] = x
	}
}

// fillUniform draws numbers of the given width.
func fillUniform(batch []uint64, seed uint64, width int) {
	all := ^uint64(0) >> (64 - width)
	mixRun(batch, seed)
	for i, state := range batch {
		r := Random(state)
		batch[i] = r.Next() & all
	}
}

// fillWithOnes draws, uniformly, numbers of the given width with so many bits set.
func fillWithOnes(batch, fractions []uint64, seed uint64, ones, width int) {
	clear(batch)
	for n := range ones {
		if n%picksPerFraction == 0 {
			mixRun(fractions[:len(batch)], seed+uint64(n)<<56)
		}
		pick(batch, fractions, uint64(width-ones+n))
	}
}

// Mutate changes m in one to three places. Good multipliers are short sums of signed powers of
// two, often all times 3 or 5, so most changes add, move or negate one such term.
func (r *Random) Mutate(m uint64) uint64 {
	for steps := 0; steps < 3; steps++ {
		x := r.Next()
		at, to := x&63, x>>6&63
		term := uint64(0x53333111_11111111>>(x>>12&15*4)) & 15
		if x>>16&1 != 0 {
			term = -term
		}
		switch x >> 17 & 7 {
		case 0, 1: // a new term
			m += term << at
		case 2: // new bits in a window
			m ^= x >> 32 & (4<<(to&7) - 1) << at
		default: // take out the term nearest above a point
			edges := (m ^ m<<1) >> at
			if edges == 0 {
				edges = m ^ m<<1 | 1<<63
				at = 0
			}
			at += uint64(bits.TrailingZeros64(edges))
			unused := 62 - x>>20&3
			old := uint64(int64(m>>at<<unused) >> unused)
			m -= old << at
			switch x >> 22 & 3 {
			case 0: // and negate it
				m -= old << at
			case 1: // and put it anywhere
				m += old << to
			case 2: // and put another near it
				m += term << ((at + to&7 - 3) & 63)
			}
		}
		if x>>24&3 == 0 {
			break
		}
	}
	return m
}
