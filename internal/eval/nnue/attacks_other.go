//go:build !amd64

package nnue

import "github.com/framchess/fram/bitboard"

func (k Kernel) findTargets(s *sight) { findTargetsPortable(s) }

func (k Kernel) listAttacks(c *changes, then, now *sight, changed bitboard.Set, flips, firstRow RowPair) {
	listAttacksPortable(c, then, now, changed, flips, firstRow)
}

func fetchPiece(*changes) {}
