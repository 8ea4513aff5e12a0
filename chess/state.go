package chess

import "github.com/framchess/fram/bitboard"

// state is what Unmake cannot work out from the move alone.
//
// A method with a Position for its receiver copies all of it, even when inlined, and one with a
// pointer cannot be called on a function's result. A method of an embedded struct of at most four
// fields has neither fault, since the compiler loads only the field that it reads.
type state struct {
	marks
	pawnKey  uint32
	pieceKey [2]uint32
	history
	manner
	kings [2]Square // kept because a bit scan is slow on some processors
}

type marks struct {
	key      uint64
	castling bitboard.Set // the rooks that may still castle
	checkers bitboard.Set
	pinned   bitboard.Set // the mover's pieces that shield their king
}

type history struct {
	fullmove uint32
	halfmove uint16
	skipped  Square // the square that a pawn has just jumped over; a1 for none
	passant  Square // the same square, if a pawn can legally capture there
}

type manner struct {
	turn     Color
	chess960 bool
}

// Key returns the Zobrist key: equal for positions that count as the same in a repetition.
// Keys may change between releases, so do not store them.
func (p marks) Key() uint64 { return p.key }

// Checkers returns the pieces that give check.
func (p marks) Checkers() bitboard.Set { return p.checkers }

// InCheck reports whether the side to move is in check.
func (p marks) InCheck() bool { return p.checkers != 0 }

// CastlingRooks returns the rooks of both sides that keep the right to castle.
func (p marks) CastlingRooks() bitboard.Set { return p.castling }

// EnPassant returns the square where a pawn can legally capture en passant, if there is one.
func (p history) EnPassant() (Square, bool) { return squareIfSet(p.passant) }

// SkippedSquare returns the square that a pawn has just jumped over, whether or not it can be
// captured there.
func (p history) SkippedSquare() (Square, bool) { return squareIfSet(p.skipped) }

func squareIfSet(s Square) (Square, bool) {
	if s == 0 {
		return NoSquare, false
	}
	return s, true
}

// HalfmoveClock returns the number of plies since the last capture or pawn move. It stops at 65,535.
func (p history) HalfmoveClock() int { return int(p.halfmove) }

// FullmoveNumber returns the number of the move, which starts at 1 and grows after Black's turn.
func (p history) FullmoveNumber() int { return int(p.fullmove) }

// Turn returns the side to move.
func (p manner) Turn() Color { return p.turn & 1 }

// IsChess960 reports whether castling is spelt as the king taking its own rook. It holds for
// positions from [Start960] and [Position.AsChess960], and for those whose FEN gives castling rights
// by file letter, or rights that standard chess could not have.
func (p manner) IsChess960() bool { return p.chess960 }
