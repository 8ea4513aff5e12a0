package chess

import (
	"fmt"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/internal/zobrist"
)

// StartFEN is the standard starting position.
const StartFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

const standardNumber = 518

var start = startingPosition(standardNumber, standardNumber)

// Start returns the standard starting position.
func Start() Position { return start }

// Start960 returns a Chess960 starting position from each side's number, 0 to 959 in Scharnagl's
// scheme, where 518 is the standard array. Different numbers give double Fischer random chess.
func Start960(white, black int) (Position, error) {
	if uint(white) >= 960 || uint(black) >= 960 {
		return Position{}, fmt.Errorf("%w: Chess960 numbers run from 0 to 959, not %d and %d",
			ErrInvalidPosition, white, black)
	}
	return startingPosition(white, black).AsChess960(), nil
}

func startingPosition(white, black int) Position {
	var p Position
	p.fullmove = 1
	for side, number := range [2]int{white, black} {
		c := Color(side)
		for file, t := range backRank(number) {
			p.put(NewPiece(c, t), c.Relative(bitboard.SquareAt(file, 0)))
			p.put(NewPiece(c, Pawn), c.Relative(bitboard.SquareAt(file, 1)))
		}
	}
	for rook := range p.byType[Rook].Squares() {
		p.grantCastling(rook)
	}
	return p
}

func backRank(number int) (rank [8]PieceType) {
	place := func(t PieceType, skip int) {
		for file := range rank {
			if rank[file] == NoPieceType {
				skip--
				if skip < 0 {
					rank[file] = t
					return
				}
			}
		}
	}
	rank[number%4*2+1], rank[number/4%4*2] = Bishop, Bishop
	place(Queen, number/16%6)
	knights := [10][2]int{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 1}, {1, 2}, {1, 3}, {2, 2}, {2, 3}, {3, 3}}[number/96]
	place(Knight, knights[0])
	place(Knight, knights[1])
	place(Rook, 0)
	place(King, 0)
	place(Rook, 0)
	return rank
}

func (p *Position) grantCastling(rook Square) {
	p.castling |= rook.Set()
	p.key ^= zobrist.Castling[rook]
	if p.King(p.board[rook].Color()).File() != 4 || rook.File()%7 != 0 {
		p.chess960 = true
	}
}

// NewPosition returns the position with the given pieces, a1 first, and no castling or en passant
// rights. It refuses what [ParseFEN] refuses.
func NewPosition(board [64]Piece, turn Color) (Position, error) {
	var p Position
	p.fullmove = 1
	p.turn = turn & 1
	for s, piece := range board {
		if piece == NoPiece {
			continue
		}
		if piece > BlackKing || piece.Type() < Pawn || piece.Type() > King {
			return Position{}, fmt.Errorf("%w: %d on %v is not a piece", ErrInvalidPosition, piece, Square(s))
		}
		p.put(piece, Square(s))
	}
	if p.turn == Black {
		p.key ^= zobrist.Black
	}
	if err := p.Validate(); err != nil {
		return Position{}, err
	}
	p.findChecks()
	return p, nil
}

// Validate returns an error if the position cannot be played from: a side has no king or several, a
// pawn stands on a back rank, or a king could be captured. Of the positions that this package hands
// out, only the zero Position fails.
func (p Position) Validate() error {
	for _, c := range [2]Color{White, Black} {
		if n := p.Pieces(c, King).Count(); n != 1 {
			return fmt.Errorf("%w: piece placement: %v has %d kings, want 1", ErrInvalidPosition, c, n)
		}
	}
	if pawns := p.byType[Pawn] & backRanks; pawns != 0 {
		return fmt.Errorf("%w: piece placement: a pawn stands on %v", ErrInvalidPosition, pawns.First())
	}
	if them := p.turn.Other(); p.IsAttacked(p.turn, p.King(them)) {
		return fmt.Errorf("%w: side to move: %v is to move, but %v is in check", ErrInvalidPosition, p.turn, them)
	}
	return nil
}

// Mirror returns the position with the colours swapped and the board flipped top to bottom.
func (p Position) Mirror() Position {
	var board [64]Piece
	for s, piece := range p.All() {
		board[s.FlipRank()] = piece ^ 8
	}
	q, err := NewPosition(board, p.turn.Other())
	if err != nil {
		return p // the zero Position is its own mirror image
	}
	for rook := range p.castling.Squares() {
		q.grantCastling(rook.FlipRank())
	}
	if p.skipped != 0 {
		q.skipped = p.skipped.FlipRank()
		q.offerEnPassant()
	}
	q.halfmove = p.halfmove
	q.fullmove = p.fullmove
	q.chess960 = p.chess960
	return q
}
