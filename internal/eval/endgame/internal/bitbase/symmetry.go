package bitbase

import (
	"math/bits"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// Symmetry is one of the eight ways to turn or mirror the board. The zero value changes nothing.
type Symmetry uint8

// The flips are what to XOR a square with, and come before the transposition.
const (
	flipFiles Symmetry = 7
	flipRanks Symmetry = 56
	transpose Symmetry = 64
)

var symmetries = [8]Symmetry{
	0, flipFiles, flipRanks, flipFiles | flipRanks,
	transpose, transpose | flipFiles, transpose | flipRanks, transpose | flipFiles | flipRanks,
}

// triangle is a1-d1-d4, to which some symmetry brings any square.
const triangle bitboard.Set = 0x08_0c_0e_0f

func (s Symmetry) square(from chess.Square) chess.Square {
	to := (from ^ chess.Square(s)) & 63
	if s&transpose != 0 {
		return bitboard.SquareAt(to.Rank(), to.File())
	}
	return to
}

func (s Symmetry) set(b bitboard.Set) bitboard.Set {
	b = s.flip(b)
	if s&transpose != 0 {
		return transposed(b)
	}
	return b
}

// Undo returns the squares that s brings to the given ones.
func (s Symmetry) Undo(b bitboard.Set) bitboard.Set {
	if s&transpose != 0 {
		b = transposed(b)
	}
	return s.flip(b)
}

func (s Symmetry) flip(b bitboard.Set) bitboard.Set {
	if s&flipFiles != 0 {
		b = bitboard.Set(bits.Reverse64(uint64(b))).FlipRanks()
	}
	if s&flipRanks != 0 {
		b = b.FlipRanks()
	}
	return b
}

// transposed mirrors a set in the diagonal a1-h8, by swapping squares, then blocks of 2 by 2 and of 4 by 4.
func transposed(b bitboard.Set) bitboard.Set {
	b = swap(b, 0x00aa_00aa_00aa_00aa, 7)
	b = swap(b, 0x0000_cccc_0000_cccc, 14)
	return swap(b, 0x0000_0000_f0f0_f0f0, 28)
}

// swap exchanges the bits under a mask with those that lie a distance higher.
func swap(b, mask bitboard.Set, distance uint) bitboard.Set {
	differ := (b ^ b>>distance) & mask
	return b ^ differ ^ differ<<distance
}

// Image returns where a symmetry puts the men.
func (e Ending) Image(s Symmetry, p Placing) Placing {
	image := Placing{King: s.square(p.King), Own: s.square(p.Own)}
	if e.Other != chess.NoPieceType {
		image.Other = s.square(p.Other)
	}
	return image
}
