package pgn

import (
	"math/bits"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// The text streams through the cache and pushes package attack's tables out of it, so the fast path
// has smaller ones.

// The rows of origins that follow those of the piece types. Each has a second one for Black.
const pawnPushRow, pawnCaptureRow = 8, 10

// origins[row][s] holds the squares from which a piece could reach s on an empty board.
var origins = func() (t [16][64]bitboard.Set) {
	for to := range bitboard.NoSquare {
		for piece := chess.Knight; piece <= chess.King; piece++ {
			t[piece][to] = chess.Piece(piece).Attacks(to, 0)
		}
		for c := range chess.Color(2) {
			t[pawnCaptureRow+c][to] = chess.NewPiece(c.Other(), chess.Pawn).Attacks(to, 0)
			switch seen := c.Relative(to); {
			case seen.Rank() == 3:
				t[pawnPushRow+c][to] = chess.SetOf(c.Relative(seen-8), c.Relative(seen-16))
			case seen.Rank() > 1:
				t[pawnPushRow+c][to] = c.Relative(seen - 8).Set()
			}
		}
	}
	return t
}()

// originRows[capture][piece] is a piece's row of origins.
var originRows = func() (t [2][16]uint8) {
	for piece := range chess.Piece(16) {
		t[0][piece] = uint8(piece.Type())
		t[1][piece] = uint8(piece.Type())
		if piece.Type() == chess.Pawn {
			t[0][piece] = pawnPushRow + uint8(piece.Color())
			t[1][piece] = pawnCaptureRow + uint8(piece.Color())
		}
	}
	return t
}()

// destinations holds where each type of piece may go without promoting.
var destinations = [8]bitboard.Set{
	chess.Pawn: ^(bitboard.Rank1 | bitboard.Rank8), bitboard.Full, bitboard.Full, bitboard.Full, bitboard.Full, bitboard.Full,
}

// kingOnly is full for the king, and empty for the other types.
var kingOnly = [8]bitboard.Set{chess.King: bitboard.Full}

// gap names the step from one square to another, the same all over the board. On a board 16 squares
// wide, no two steps have the same length.
func gap(from, to chess.Square) uint8 { return uint8(to+to&56) - uint8(from+from&56) }

// paths[gap] holds the squares that a step passes over, rotated as if it started from a1.
var paths = func() (t [256]bitboard.Set) {
	for _, from := range [...]chess.Square{chess.A1, chess.H1, chess.A8, chess.H8} {
		for to := range bitboard.NoSquare {
			t[gap(from, to)] = rotate(attack.Between(from, to), -int(from))
		}
	}
	return t
}()

func rotate(b bitboard.Set, n int) bitboard.Set { return bitboard.Set(bits.RotateLeft64(uint64(b), n)) }

// between is [attack.Between].
func between(from, to chess.Square) bitboard.Set { return rotate(paths[gap(from, to)], int(from)) }
