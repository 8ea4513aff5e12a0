package chess

import (
	"iter"
	"strings"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/internal/zobrist"
)

// Position is the board, the turn, the castling and en passant rights and the move counters.
// Assignment copies it. The zero Position is an empty board with no legal moves; real ones come from
// [Start], [Start960] and [ParseFEN].
type Position struct {
	// byType[NoPieceType] holds every piece. The eighth slot spares bounds checks.
	byType  [8]bitboard.Set
	byColor [2]bitboard.Set
	kept    keptBlockers
	board   [64]Piece
	state
}

// state is what Unmake cannot work out from the move alone.
type state struct {
	key      uint64
	castling bitboard.Set // the rooks that may still castle
	checkers bitboard.Set
	pinned   bitboard.Set // the mover's pieces that shield their king
	pawnKey  uint32
	pieceKey [2]uint32
	fullmove uint32
	halfmove uint16
	skipped  Square // the square that a pawn has just jumped over; a1 for none
	passant  Square // the same square, if a pawn can legally capture there
	turn     Color
	chess960 bool
	kings    [2]Square // kept because a bit scan is slow on some processors
}

// Turn returns the side to move.
func (p *Position) Turn() Color { return p.turn & 1 }

// PieceAt returns the piece on s, or NoPiece. s must be on the board.
func (p *Position) PieceAt(s Square) Piece { return p.board[s&63] }

// Occupied returns the squares that hold a piece.
func (p *Position) Occupied() bitboard.Set { return p.byType[NoPieceType] }

// Side returns the squares of c's pieces.
func (p *Position) Side(c Color) bitboard.Set { return p.byColor[c&1] }

// ByType returns the squares of both sides' pieces of type t.
func (p *Position) ByType(t PieceType) bitboard.Set { return p.byType[t&7] }

// Pieces returns the squares of c's pieces of type t.
func (p *Position) Pieces(c Color, t PieceType) bitboard.Set { return p.byColor[c&1] & p.byType[t&7] }

// King returns the square of c's king.
func (p *Position) King(c Color) Square { return p.kings[c&1] }

// All yields each occupied square with its piece, from a1 up to h8.
func (p Position) All() iter.Seq2[Square, Piece] {
	return func(yield func(Square, Piece) bool) {
		for s := range p.Occupied().Squares() {
			if !yield(s, p.board[s]) {
				return
			}
		}
	}
}

// Checkers returns the pieces that give check.
func (p *Position) Checkers() bitboard.Set { return p.checkers }

// InCheck reports whether the side to move is in check.
func (p *Position) InCheck() bool { return p.checkers != 0 }

// CastlingRooks returns the rooks of both sides that keep the right to castle.
func (p *Position) CastlingRooks() bitboard.Set { return p.castling }

// EnPassant returns the square where a pawn can legally capture en passant, if there is one.
func (p *Position) EnPassant() (Square, bool) { return squareIfSet(p.passant) }

// SkippedSquare returns the square that a pawn has just jumped over, whether or not it can be
// captured there.
func (p *Position) SkippedSquare() (Square, bool) { return squareIfSet(p.skipped) }

func squareIfSet(s Square) (Square, bool) {
	if s == 0 {
		return bitboard.NoSquare, false
	}
	return s, true
}

// HalfmoveClock returns the number of plies since the last capture or pawn move. It stops at 65,535.
func (p *Position) HalfmoveClock() int { return int(p.halfmove) }

// FullmoveNumber returns the number of the move, which starts at 1 and grows after Black's turn.
func (p *Position) FullmoveNumber() int { return int(p.fullmove) }

// IsChess960 reports whether castling is spelt as the king taking its own rook. It holds for
// positions from [Start960] and [Position.AsChess960], and for those whose FEN gives castling rights
// by file letter, or rights that standard chess could not have.
func (p *Position) IsChess960() bool { return p.chess960 }

// AsChess960 returns the same position with castling spelt the Chess960 way.
func (p Position) AsChess960() Position {
	p.chess960 = true
	return p
}

// Key returns the Zobrist key: equal for positions that count as the same in a repetition.
// Keys may change between releases, so do not store them.
func (p *Position) Key() uint64 { return p.key }

// PawnKey returns a key of the pawns alone.
func (p *Position) PawnKey() uint32 { return p.pawnKey }

// PieceKey returns a key of c's pieces other than pawns.
func (p *Position) PieceKey(c Color) uint32 { return p.pieceKey[c&1] }

// Diagram draws the board as text, with White at the bottom.
func (p Position) Diagram() string {
	var b strings.Builder
	for rank := 7; rank >= 0; rank-- {
		b.WriteByte('1' + byte(rank))
		b.WriteByte(' ')
		for file := range 8 {
			b.WriteString(" " + p.board[bitboard.SquareAt(file, rank)].String())
		}
		b.WriteByte('\n')
	}
	return b.String() + "   a b c d e f g h"
}

// toggle adds or removes a piece in the sets and keys. The caller updates the board.
func (p *Position) toggle(piece Piece, s Square) {
	p.toggleSets(piece, s.Set())
	p.toggleKeys(piece, zobrist.Piece[piece&15][s&63])
}

func (p *Position) toggleSets(piece Piece, squares bitboard.Set) {
	p.byType[piece&7] ^= squares
	p.byType[NoPieceType] ^= squares
	p.byColor[piece>>3&1] ^= squares
	if keepsBlockers {
		p.kept.toggle(squares)
	}
}

func (p *Position) toggleKeys(piece Piece, key uint64) {
	p.key ^= key
	if piece.Type() == Pawn {
		p.pawnKey ^= uint32(key)
	} else {
		p.pieceKey[piece>>3&1] ^= uint32(key)
	}
}

func (p *Position) put(piece Piece, s Square) {
	p.toggle(piece, s)
	p.board[s&63] = piece
	if piece.Type() == King {
		p.kings[piece.Color()] = s
	}
}

func (p *Position) remove(s Square) {
	p.toggle(p.board[s&63], s)
	p.board[s&63] = NoPiece
}
