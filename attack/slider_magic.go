//go:build slider_magic || !(slider_fancy || slider_split32 || slider_fold || slider_hyperbola || slider_pext || slider_rotated || slider_rotated_wide)

package attack

import (
	"github.com/framchess/fram/attack/magic"
	"github.com/framchess/fram/bitboard"
)

// Rook returns the squares that a rook on s attacks, the first blocker on each ray included.
func Rook(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return magic.Rook(s, occupied)
}

// Bishop returns the squares that a bishop on s attacks, the first blocker on each ray included.
func Bishop(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return magic.Bishop(s, occupied)
}
