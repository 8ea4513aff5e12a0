// Package table16 scans and counts a set by looking up 16 bits at a time, as engines did before
// processors had instructions for it. Importing it fills three tables of 64 KiB.
package table16

import "github.com/framchess/fram/bitboard"

var (
	first, last [1 << 16]bitboard.Square
	count       [1 << 16]uint8
)

func init() {
	first[0] = bitboard.NoSquare
	last[0] = bitboard.NoSquare
	count[1] = 1
	for i := 2; i < 1<<16; i++ {
		if i&1 == 0 {
			first[i] = first[i>>1] + 1
		}
		last[i] = last[i>>1] + 1
		count[i] = count[i>>1] + uint8(i&1)
	}
}

// First returns the lowest square, or NoSquare for the empty set.
func First(b bitboard.Set) bitboard.Square {
	switch {
	case uint16(b) != 0 || b == 0:
		return first[uint16(b)]
	case uint32(b) != 0:
		return first[uint16(b>>16)] + 16
	case b<<16 != 0:
		return first[uint16(b>>32)] + 32
	}
	return first[b>>48] + 48
}

// Last returns the highest square, or NoSquare for the empty set.
func Last(b bitboard.Set) bitboard.Square {
	switch {
	case b >= 1<<48:
		return last[b>>48] + 48
	case b >= 1<<32:
		return last[uint16(b>>32)] + 32
	case b >= 1<<16:
		return last[uint16(b>>16)] + 16
	}
	return last[uint16(b)]
}

// Count returns the number of squares, 0 for the empty set.
func Count(b bitboard.Set) int {
	return int(count[uint16(b)] + count[uint16(b>>16)] + count[uint16(b>>32)] + count[b>>48])
}
