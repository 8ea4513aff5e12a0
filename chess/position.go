package chess

import (
	"iter"
	"strings"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/internal/zobrist"
)

// Position is the board, the turn, the castling and en passant rights and the move counters.
// Assignment copies it. The zero Position is an empty board with no legal moves; real ones come from
// [Start], [Start960], [ParseFEN] and [Setup].
//
// The methods that a search calls at every node and that read the board, such as PieceAt and
// Generate, take a pointer. To call one on a function's result, use [Game.Current] or new:
//
//	game.Current().PieceAt(chess.E4)
//	new(chess.Start()).King(chess.White)
type Position struct {
	// byType[NoPieceType] holds every piece. The eighth slot spares bounds checks.
	byType  [8]bitboard.Set
	byColor [2]bitboard.Set
	kept    keptBlockers
	board   [64]Piece
	state
}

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

// AsChess960 returns the same position with castling spelt the Chess960 way.
func (p Position) AsChess960() Position {
	p.chess960 = true
	return p
}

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
