//go:build slider_rotated

package attack

import (
	"github.com/framchess/fram/attack/internal/turned"
	"github.com/framchess/fram/attack/rotated"
	"github.com/framchess/fram/bitboard"
)

// Rook returns the squares that a rook on s attacks, the first blocker on each ray included.
func Rook(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return rotated.Rook(s, turned.ForRook(occupied))
}

// Bishop returns the squares that a bishop on s attacks, the first blocker on each ray included.
func Bishop(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return rotated.Bishop(s, turned.ForBishop(occupied))
}
