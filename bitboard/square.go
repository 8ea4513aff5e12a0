package bitboard

import (
	"errors"
	"fmt"
)

// Square is one of the 64 squares: a1 is 0, b1 is 1 and h8 is 63.
type Square uint8

// The squares, and NoSquare for the absence of one.
const (
	A1, B1, C1, D1, E1, F1, G1, H1 Square = 0, 1, 2, 3, 4, 5, 6, 7
	A2, B2, C2, D2, E2, F2, G2, H2 Square = 8, 9, 10, 11, 12, 13, 14, 15
	A3, B3, C3, D3, E3, F3, G3, H3 Square = 16, 17, 18, 19, 20, 21, 22, 23
	A4, B4, C4, D4, E4, F4, G4, H4 Square = 24, 25, 26, 27, 28, 29, 30, 31
	A5, B5, C5, D5, E5, F5, G5, H5 Square = 32, 33, 34, 35, 36, 37, 38, 39
	A6, B6, C6, D6, E6, F6, G6, H6 Square = 40, 41, 42, 43, 44, 45, 46, 47
	A7, B7, C7, D7, E7, F7, G7, H7 Square = 48, 49, 50, 51, 52, 53, 54, 55
	A8, B8, C8, D8, E8, F8, G8, H8 Square = 56, 57, 58, 59, 60, 61, 62, 63

	NoSquare Square = 64
)

// ErrSquare reports text that does not name a square.
var ErrSquare = errors.New("not a square")

// SquareAt returns the square on a file and a rank, each from 0 to 7.
func SquareAt(file, rank int) Square { return Square(rank<<3 | file) }

// ParseSquare reads a name such as "e4".
func ParseSquare(name string) (Square, error) {
	if len(name) != 2 || name[0]-'a' > 7 || name[1]-'1' > 7 {
		return NoSquare, fmt.Errorf("%.20q is %w", name, ErrSquare)
	}
	return SquareAt(int(name[0]-'a'), int(name[1]-'1')), nil
}

// File returns 0 for the a-file up to 7 for the h-file.
func (s Square) File() int { return int(s & 7) }

// Rank returns 0 for the first rank up to 7 for the eighth.
func (s Square) Rank() int { return int(s >> 3) }

// FlipRank returns the square as the other player sees it: e2 becomes e7.
func (s Square) FlipRank() Square { return s ^ 56 }

// FlipFile returns the square mirrored left to right: b3 becomes g3.
func (s Square) FlipFile() Square { return s ^ 7 }

// Set returns the set that holds s alone. s must be on the board.
func (s Square) Set() Set { return 1 << (s & 63) }

// Distance returns the number of king moves from s to t.
func (s Square) Distance(t Square) int {
	files, ranks := s.File()-t.File(), s.Rank()-t.Rank()
	return max(files, -files, ranks, -ranks)
}

// String returns a name such as "e4", or "-" for NoSquare.
func (s Square) String() string {
	if s >= NoSquare {
		return "-"
	}
	return string([]byte{'a' + byte(s&7), '1' + byte(s>>3)})
}

// MarshalText returns the same text as String.
func (s Square) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (s *Square) UnmarshalText(text []byte) error {
	parsed, err := ParseSquare(string(text))
	if err != nil && string(text) != "-" {
		return err
	}
	*s = parsed
	return nil
}
