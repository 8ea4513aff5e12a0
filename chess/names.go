package chess

import (
	"fmt"
	"strings"

	"github.com/framchess/fram/bitboard"
)

func unknownName(text, want string) error {
	return fmt.Errorf("%w %.20q: want %s", ErrUnknownName, text, want)
}

// ParseSquare reads a name such as "e4", in either case.
func ParseSquare(name string) (Square, error) {
	s, err := bitboard.ParseSquare(strings.ToLower(name))
	if err != nil {
		return NoSquare, unknownName(name, "a square from a1 to h8")
	}
	return s, nil
}

// ParseColor reads "white", "black", "w" or "b", in either case.
func ParseColor(name string) (Color, error) {
	switch strings.ToLower(name) {
	case "w", "white":
		return White, nil
	case "b", "black":
		return Black, nil
	}
	return White, unknownName(name, "white or black")
}

// ParsePieceType reads an English name or letter, such as "knight" or "N", in either case.
func ParsePieceType(name string) (PieceType, error) {
	for t := Pawn; t <= King; t++ {
		if strings.EqualFold(name, t.String()) || strings.EqualFold(name, Piece(t).String()) {
			return t, nil
		}
	}
	return NoPieceType, unknownName(name, "a piece such as knight or N")
}

// ParsePiece reads a letter of FEN, which is upper case for White, or a figurine such as "♞".
func ParsePiece(name string) (Piece, error) {
	for c := range Color(2) {
		for t := Pawn; t <= King; t++ {
			if piece := NewPiece(c, t); name == piece.String() || name == piece.Figurine() {
				return piece, nil
			}
		}
	}
	return NoPiece, unknownName(name, "one of PNBRQK or pnbrqk")
}

// Figurine returns the piece's Unicode symbol, such as "♞", or "" for NoPiece.
func (p Piece) Figurine() string {
	return [16]string{1: "♙", "♘", "♗", "♖", "♕", "♔", 9: "♟", "♞", "♝", "♜", "♛", "♚"}[p&15]
}

// ParseResult reads what [Result.String] writes, and "½-½".
func ParseResult(text string) (Result, error) {
	for r := NoResult; r <= Draw; r++ {
		if strings.ReplaceAll(text, "½", "1/2") == r.String() {
			return r, nil
		}
	}
	return NoResult, unknownName(text, "1-0, 0-1, 1/2-1/2 or *")
}

// ParseTermination reads what [Termination.String] writes, in either case.
func ParseTermination(name string) (Termination, error) {
	for t, known := range terminationNames {
		if strings.EqualFold(name, known) {
			return Termination(t), nil
		}
	}
	return NotTerminated, unknownName(name, "an ending such as checkmate or resignation")
}
