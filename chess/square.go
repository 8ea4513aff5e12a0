package chess

import "github.com/framchess/fram/bitboard"

// Square is a square of the board: a1 is 0, b1 is 1 and h8 is 63.
type Square = bitboard.Square

// SquareSet is a set of squares. Range over its Squares method, and combine sets with &, | and &^.
type SquareSet = bitboard.Set

// The squares, and NoSquare for the absence of one. They equal those of package bitboard.
const (
	A1, B1, C1, D1, E1, F1, G1, H1 Square = 0, 1, 2, 3, 4, 5, 6, 7
	A2, B2, C2, D2, E2, F2, G2, H2 Square = 8, 9, 10, 11, 12, 13, 14, 15
	A3, B3, C3, D3, E3, F3, G3, H3 Square = 16, 17, 18, 19, 20, 21, 22, 23
	A4, B4, C4, D4, E4, F4, G4, H4 Square = 24, 25, 26, 27, 28, 29, 30, 31
	A5, B5, C5, D5, E5, F5, G5, H5 Square = 32, 33, 34, 35, 36, 37, 38, 39
	A6, B6, C6, D6, E6, F6, G6, H6 Square = 40, 41, 42, 43, 44, 45, 46, 47
	A7, B7, C7, D7, E7, F7, G7, H7 Square = 48, 49, 50, 51, 52, 53, 54, 55
	A8, B8, C8, D8, E8, F8, G8, H8 Square = 56, 57, 58, 59, 60, 61, 62, 63

	NoSquare = bitboard.NoSquare
)

// SquareAt returns the square on a file and a rank, each from 0 to 7.
func SquareAt(file, rank int) Square { return bitboard.SquareAt(file, rank) }

// SetOf returns the set of the given squares.
func SetOf(squares ...Square) SquareSet { return bitboard.Of(squares...) }
