// Package soft scans and counts a set without the processor's instructions for it. The results are
// those of [bitboard.Set.First], [bitboard.Set.Last] and [bitboard.Set.Count], which are faster
// wherever those instructions exist.
package soft

import (
	"math"

	"github.com/framchess/fram/bitboard"
)

// deBruijn is the least 64-bit word in which every run of six bits differs: the binary Lyndon words
// of 1, 2, 3 and 6 bits, in order.
const deBruijn = 0x0218a392cd3d5dbf

var squareOfRun = func() (t [64]bitboard.Square) {
	for s := range bitboard.NoSquare {
		t[s.Set()*deBruijn>>58] = s
	}
	return t
}()

// First returns the lowest square, or NoSquare for the empty set. Multiplying by the lowest bit
// shifts a De Bruijn sequence, whose top six bits then name the shift.
func First(b bitboard.Set) bitboard.Square {
	if b == 0 {
		return bitboard.NoSquare
	}
	return squareOfRun[(b&-b)*deBruijn>>58]
}

// Last returns the highest square, or NoSquare for the empty set. It converts the set to a double
// and reads the exponent.
func Last(b bitboard.Set) bitboard.Square {
	if b == 0 {
		return bitboard.NoSquare
	}
	// A long run of ones would round up to the next power of two. A zero under the top bit stops the carry.
	b &^= b >> 1
	return bitboard.Square(math.Float64bits(float64(b))>>52 - 1023)
}

// Count returns the number of squares, 0 for the empty set. It adds neighbouring fields within the
// word (SWAR): bits, then pairs, then nibbles, and last all eight bytes by one multiplication.
func Count(b bitboard.Set) int {
	b = nibbleCounts(b)
	return int((b + b>>4) & 0x0f0f0f0f0f0f0f0f * 0x0101010101010101 >> 56)
}

// CountSparse is Count for a set of at most 15 squares, whose total fits in a nibble, which saves a
// step. It returns 0 for the empty set. For 16 squares or more the result means nothing.
func CountSparse(b bitboard.Set) int { return int(nibbleCounts(b) * 0x1111111111111111 >> 60) }

func nibbleCounts(b bitboard.Set) bitboard.Set {
	b -= b >> 1 & 0x5555555555555555
	return b&0x3333333333333333 + b>>2&0x3333333333333333
}

// CountHalves is Count in 32-bit arithmetic alone. It returns 0 for the empty set.
func CountHalves(b bitboard.Set) int {
	low, high := uint32(b), uint32(b>>32)
	low -= low >> 1 & 0x55555555
	high -= high >> 1 & 0x55555555
	n := low&0x33333333 + low>>2&0x33333333 + high&0x33333333 + high>>2&0x33333333
	return int((n&0x0f0f0f0f + n>>4&0x0f0f0f0f) * 0x01010101 >> 24)
}
