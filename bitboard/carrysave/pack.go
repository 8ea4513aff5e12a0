// Package carrysave counts bits with carry-save adders. An adder turns three words into two without
// changing any bit position's total, so 2ⁿ−1 words pack into n bit planes: plane i holds bit i of each
// position's count. Counting the planes then takes n population counts, not 2ⁿ−1.
//
// For a few words that pays only where the processor has no population count. In vector registers it
// pays everywhere: see [Count] and [CountPositions]. For comparing counts square by square, see
// [bitboard.Counter].
package carrysave

import "github.com/framchess/fram/bitboard"

// Odd returns the squares that are in one or all three of the sets: the ones plane.
func Odd(a, b, c bitboard.Set) bitboard.Set { return a ^ b ^ c }

// Majority returns the squares that are in two or more of the sets: the twos plane.
func Majority(a, b, c bitboard.Set) bitboard.Set { return a&b | (a^b)&c }

// Pack3 returns the planes of three sets.
func Pack3(a, b, c bitboard.Set) (ones, twos bitboard.Set) { return Odd(a, b, c), Majority(a, b, c) }

// Pack7 returns the planes of seven sets.
func Pack7(w *[7]bitboard.Set) (ones, twos, fours bitboard.Set) {
	ones, a := Pack3(w[0], w[1], w[2])
	ones, b := Pack3(ones, w[3], w[4])
	ones, c := Pack3(ones, w[5], w[6])
	twos, fours = Pack3(a, b, c)
	return ones, twos, fours
}

// Pack10 returns the planes of ten sets, such as the attacks of the most rooks that a side can have.
func Pack10(w *[10]bitboard.Set) (ones, twos, fours, eights bitboard.Set) {
	ones, twos, fours = Pack7((*[7]bitboard.Set)(w[:]))
	ones, a := Pack3(ones, w[7], w[8])
	twos, b := Pack3(twos, a, ones&w[9])
	return ones ^ w[9], twos, fours ^ b, fours & b
}

// Pack15 returns the planes of fifteen sets.
func Pack15(w *[15]bitboard.Set) (ones, twos, fours, eights bitboard.Set) {
	ones, twos, fours = Pack7((*[7]bitboard.Set)(w[:]))
	ones, a := Pack3(ones, w[7], w[8])
	ones, b := Pack3(ones, w[9], w[10])
	twos, c := Pack3(twos, a, b)
	ones, a = Pack3(ones, w[11], w[12])
	ones, b = Pack3(ones, w[13], w[14])
	twos, d := Pack3(twos, a, b)
	fours, eights = Pack3(fours, c, d)
	return ones, twos, fours, eights
}

// Count3 returns the number of bits in three sets, with two population counts.
func Count3(a, b, c bitboard.Set) int { return Odd(a, b, c).Count() + 2*Majority(a, b, c).Count() }

// Count7 returns the number of bits in seven sets, with three population counts.
func Count7(w *[7]bitboard.Set) int {
	ones, twos, fours := Pack7(w)
	return ones.Count() + 2*twos.Count() + 4*fours.Count()
}

// Count10 returns the number of bits in ten sets, with four population counts.
func Count10(w *[10]bitboard.Set) int { return weigh(Pack10(w)) }

// Count15 returns the number of bits in fifteen sets, with four population counts.
func Count15(w *[15]bitboard.Set) int { return weigh(Pack15(w)) }

func weigh(ones, twos, fours, eights bitboard.Set) int {
	return ones.Count() + 2*twos.Count() + 4*fours.Count() + 8*eights.Count()
}
