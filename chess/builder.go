package chess

import (
	"fmt"
	"math"

	"github.com/framchess/fram/bitboard"
)

// Setup is a position being built or edited. Nothing is checked until [Setup.Position]. The zero
// Setup is an empty board with White to move.
type Setup struct {
	Board          [64]Piece // indexed by Square
	Turn           Color
	CastlingRooks  SquareSet // the rooks that may castle
	EnPassant      Square    // the square that a pawn has just jumped over; 0 or NoSquare for none
	HalfmoveClock  int
	FullmoveNumber int  // 0 means 1
	Chess960       bool // allows castling from any file, and spells it as the king taking its rook
}

// Setup returns the position's parts, to be edited.
func (p Position) Setup() Setup {
	skipped, _ := p.SkippedSquare()
	return Setup{
		Board:          p.board,
		Turn:           p.Turn(),
		CastlingRooks:  p.castling,
		EnPassant:      skipped,
		HalfmoveClock:  p.HalfmoveClock(),
		FullmoveNumber: p.FullmoveNumber(),
		Chess960:       p.chess960,
	}
}

// Put places a piece on each of the squares, which must be on the board; NoPiece empties them. A
// king or rook that it replaces loses its right to castle. It returns s, so that calls can be chained.
func (s *Setup) Put(piece Piece, squares ...Square) *Setup {
	for _, square := range squares {
		if old := s.Board[square]; old != piece {
			s.CastlingRooks &^= square.Set()
			if old.Type() == King {
				s.CastlingRooks &^= bitboard.RankOf(old.Color().Relative(A1))
			}
		}
		s.Board[square] = piece
	}
	return s
}

// Position returns the position, or an error that wraps [ErrInvalidPosition] where [ParseFEN] would
// refuse it, or where a castling right needs Chess960.
func (s Setup) Position() (Position, error) {
	p, err := NewPosition(s.Board, s.Turn)
	if err != nil {
		return Position{}, err
	}
	for rook := range s.CastlingRooks.Squares() {
		if problem := p.whyNoCastling(rook); problem != "" {
			return Position{}, fmt.Errorf("%w: castling: the right on %v %s", ErrInvalidPosition, rook, problem)
		}
		p.grantCastling(rook)
		if p.chess960 && !s.Chess960 {
			return Position{}, fmt.Errorf("%w: castling: the right on %v needs Chess960", ErrInvalidPosition, rook)
		}
	}
	p.chess960 = s.Chess960
	if s.EnPassant != 0 && s.EnPassant < NoSquare {
		if err := p.setSkipped(s.EnPassant); err != nil {
			return Position{}, err
		}
	}
	if uint(s.HalfmoveClock) > math.MaxUint16 || uint(s.FullmoveNumber) > maxFullmove {
		return Position{}, fmt.Errorf("%w: the move counters %d and %d are out of range",
			ErrInvalidPosition, s.HalfmoveClock, s.FullmoveNumber)
	}
	p.halfmove = uint16(s.HalfmoveClock)
	p.fullmove = uint32(max(s.FullmoveNumber, 1))
	return p, nil
}

// whyNoCastling returns "" if the rook can be given the right to castle.
func (p *Position) whyNoCastling(rook Square) string {
	c := p.PieceAt(rook).Color()
	switch king := p.King(c); {
	case p.PieceAt(rook).Type() != Rook:
		return "has no rook to go with it"
	case c.Relative(king).Rank() != 0 || rook.Rank() != king.Rank():
		return "needs the king and the rook on their back rank"
	case p.castling&wing(king, rook) != 0:
		return "is the second on one side of the king"
	}
	return ""
}

// FlipFiles returns the position mirrored left to right. Castling is not symmetrical, so its rights
// are dropped. [Position.Mirror] swaps the colours.
func (p Position) FlipFiles() Position {
	s := p.Setup()
	for square, piece := range p.board {
		s.Board[Square(square).FlipFile()] = piece
	}
	s.CastlingRooks = 0
	s.EnPassant = s.EnPassant.FlipFile()
	s.FullmoveNumber = 1
	flipped, err := s.Position()
	if err != nil {
		return p // the zero Position is its own mirror image
	}
	flipped.fullmove = p.fullmove
	return flipped
}
