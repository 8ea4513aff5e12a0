//go:build slider_rotated

package chess

import (
	"github.com/framchess/fram/attack/rotated"
	"github.com/framchess/fram/bitboard"
)

type blockers struct{ rotated.Occupancy }

func (b blockers) rook(s Square) bitboard.Set   { return rotated.Rook(s, b.Occupancy) }
func (b blockers) bishop(s Square) bitboard.Set { return rotated.Bishop(s, b.Occupancy) }
