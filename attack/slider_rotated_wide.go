//go:build slider_rotated_wide

package attack

import (
	"github.com/framchess/fram/attack/internal/turned"
	"github.com/framchess/fram/attack/rotated/wide"
	"github.com/framchess/fram/bitboard"
)

// Rook returns the squares that a rook on s attacks, the first blocker on each ray included.
func Rook(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return wide.Rook(s, turned.ForRook(occupied))
}

// Bishop returns the squares that a bishop on s attacks, the first blocker on each ray included.
func Bishop(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return wide.Bishop(s, turned.ForBishop(occupied))
}
