package nnue

import "github.com/framchess/fram/bitboard"

// Twelve sets fill three AVX2 registers, so the AVX-512 kernel uses these too.

func (k Kernel) findTargets(s *sight) {
	if k == Portable {
		findTargetsPortable(s)
	} else {
		findTargetsAVX2(s)
	}
}

func (k Kernel) listAttacks(c *changes, then, now *sight, changed bitboard.Set, flips, firstRow RowPair) {
	if k == Portable {
		listAttacksPortable(c, then, now, changed, flips, firstRow)
	} else {
		listAttacksAVX2(c, then, now, changed, flips, firstRow)
	}
}

//go:noescape
func findTargetsAVX2(s *sight)

//go:noescape
func listAttacksAVX2(c *changes, then, now *sight, changed bitboard.Set, flips, firstRow RowPair)

// fetchPiece starts to load the rows of the first added piece, which are the least likely to be in a cache.
//
//go:noescape
func fetchPiece(c *changes)
