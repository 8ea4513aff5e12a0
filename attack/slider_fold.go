//go:build slider_fold

package attack

import (
	"github.com/framchess/fram/attack/fold"
	"github.com/framchess/fram/bitboard"
)

// Rook returns the squares that a rook on s attacks, the first blocker on each ray included.
func Rook(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return fold.Rook(s, occupied)
}

// Bishop returns the squares that a bishop on s attacks, the first blocker on each ray included.
func Bishop(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return fold.Bishop(s, occupied)
}
