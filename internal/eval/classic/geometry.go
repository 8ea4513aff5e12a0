package classic

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
)

const (
	queenside   = bitboard.FileA | bitboard.FileB | bitboard.FileC | bitboard.FileD
	centreFiles = bitboard.FileC | bitboard.FileD | bitboard.FileE | bitboard.FileF
	centre      = (bitboard.FileD | bitboard.FileE) & (bitboard.Rank4 | bitboard.Rank5)

	// As a side sees the board.
	ownHalf      = bitboard.Rank1 | bitboard.Rank2 | bitboard.Rank3 | bitboard.Rank4
	farRanks     = bitboard.Rank6 | bitboard.Rank7 | bitboard.Rank8
	outpostRanks = bitboard.Rank4 | bitboard.Rank5 | bitboard.Rank6
)

// offsets counts the places relative to a king: 15 ranks, and 8 files to either side alike.
const offsets = 15 * 8

var (
	offset, distance = squarePairs()
	kingZones        = makeKingZones()

	// flanks holds the files around a king on each file.
	flanks = [8]bitboard.Set{
		queenside &^ bitboard.FileD, queenside, queenside, centreFiles,
		centreFiles, ^queenside, ^queenside, ^queenside &^ bitboard.FileE,
	}
)

func squarePairs() (offset, distance [64][64]uint8) {
	for king := range bitboard.NoSquare {
		for s := range bitboard.NoSquare {
			files := king.File() - s.File()
			offset[king][s] = uint8(8*(7+s.Rank()-king.Rank()) + max(files, -files))
			distance[king][s] = uint8(king.Distance(s))
		}
	}
	return offset, distance
}

// makeKingZones gives a king on the edge the same nine squares as one a step further in.
func makeKingZones() (zones [64]bitboard.Set) {
	for king := range bitboard.NoSquare {
		middle := bitboard.SquareAt(clamp(king.File(), 1, 6), clamp(king.Rank(), 1, 6))
		zones[king] = attack.King(middle) | middle.Set()
	}
	return zones
}

// edge returns the distance of a square's file from the nearer edge.
func edge(s bitboard.Square) int { return int(s^-(s>>2&1)) & 3 }

// mirrorOf returns what to XOR squares with so that s lands on files a to d.
func mirrorOf(s bitboard.Square) bitboard.Square { return 7 * (s >> 2 & 1) }

// halfSquare numbers the squares from 0 to 31, mirror images alike.
func halfSquare(s bitboard.Square) int { return 4*rankOf(s) + edge(s) }

// rankOf gives 0 for NoSquare.
func rankOf(s bitboard.Square) int { return int(s >> 3 & 7) }

// nearest returns the distance from s to the nearest square of b, or 0 if there is none.
func nearest(s bitboard.Square, b bitboard.Set) uint8 {
	least := uint8(8)
	for ; b != 0; b = b.Rest() {
		least = min(least, distance[s&63][b.First()&63])
	}
	return least & 7
}

func beside(b bitboard.Set) bitboard.Set { return b.East() | b.West() }

// above returns the squares above s on its file.
func above(s bitboard.Square) bitboard.Set { return (bitboard.FileA &^ bitboard.Rank1) << (s & 63) }

// fillUp adds to b all the squares above its own.
func fillUp(b bitboard.Set) bitboard.Set {
	b |= b << 8
	b |= b << 16
	return b | b<<32
}

// filesOf returns one bit for each file that b touches.
func filesOf(b bitboard.Set) bitboard.Set { return fillUp(b) >> 56 }

// colourOf returns the squares of the same colour as s.
func colourOf(s bitboard.Square) bitboard.Set {
	return bitboard.DarkSquares ^ -bitboard.Set((s^s>>3)&1)
}
