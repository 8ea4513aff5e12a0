//go:build slider_hyperbola

package attack

import (
	"github.com/framchess/fram/attack/hyperbola"
	"github.com/framchess/fram/bitboard"
)

// Rook returns the squares that a rook on s attacks, the first blocker on each ray included.
func Rook(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return hyperbola.Rook(s, occupied)
}

// Bishop returns the squares that a bishop on s attacks, the first blocker on each ray included.
func Bishop(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return hyperbola.Bishop(s, occupied)
}
