//go:build !amd64

package nnue

import "github.com/framchess/fram/bitboard"

func (k Kernel) findTargets(s *sight) { findTargetsPortable(s) }

func (k Kernel) listAttacks(list *relationList, s, other *sight, changed bitboard.Set, flips, firstRow RowPair) {
	listAttacksPortable(list, s, other, changed, flips, firstRow)
}
