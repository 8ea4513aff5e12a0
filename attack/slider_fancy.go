//go:build slider_fancy

package attack

import (
	"github.com/framchess/fram/attack/magic/fancy"
	"github.com/framchess/fram/bitboard"
)

// Rook returns the squares that a rook on s attacks, the first blocker on each ray included.
func Rook(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return fancy.Rook(s, occupied)
}

// Bishop returns the squares that a bishop on s attacks, the first blocker on each ray included.
func Bishop(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return fancy.Bishop(s, occupied)
}
