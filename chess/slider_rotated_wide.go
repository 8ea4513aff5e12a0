//go:build slider_rotated_wide

package chess

import (
	"github.com/framchess/fram/attack/rotated/wide"
	"github.com/framchess/fram/bitboard"
)

type blockers struct{ wide.Occupancy }

func (b blockers) rook(s Square) bitboard.Set   { return wide.Rook(s, b.Occupancy) }
func (b blockers) bishop(s Square) bitboard.Set { return wide.Bishop(s, b.Occupancy) }
