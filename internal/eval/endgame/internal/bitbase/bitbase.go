// Package bitbase says how the bitbases are laid out, for the program that writes them and the code
// that reads them. White is always the side that may win.
package bitbase

import (
	"fmt"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// Block is an ending with the white king on one square. By the side to move, White's man and Black's
// (a1 for none), it holds the black king's squares for which White wins. Illegal positions hold anything.
type Block [2][64][64]bitboard.Set

// Covers reports whether there is a bitbase for White's man against Black's, which may be none.
func Covers(own, enemy chess.PieceType) bool {
	return own == chess.Pawn || enemy != chess.NoPieceType
}

// Symmetry returns what to XOR each square with to bring the white king to a block that is stored.
func Symmetry(own, enemy chess.PieceType, king chess.Square) (flip chess.Square) {
	if king.File() >= 4 {
		flip = 7
	}
	if king.Rank() >= 4 && own != chess.Pawn && enemy != chess.Pawn {
		flip |= 56
	}
	return flip
}

// Name is a block's name in the archive.
func Name(own, enemy chess.PieceType, king chess.Square) string {
	return fmt.Sprintf("%v-%v-%v", own, enemy, king)
}
