// Package turned keeps the rotated occupancies that both sizes of rotated table read.
package turned

import (
	"github.com/framchess/fram/attack/internal/ray"
	"github.com/framchess/fram/bitboard"
)

// Occupancy holds one set four times, so that every line lies within a byte of one copy.
//
// In files, ranks and files have changed places. In the 45° copies each file has been rolled down or up
// by its own number, so a square keeps its bit within the byte and two diagonals share each byte. A
// square's table ignores the other diagonal's bits, so no lookup needs a mask for its line's length.
type Occupancy struct {
	ranks, files, diagonals, antidiagonals bitboard.Set
}

var single = func() (t [64]Occupancy) {
	for s := range bitboard.NoSquare {
		t[s] = Of(s.Set())
	}
	return t
}()

// Toggle fills s if it is empty, and empties it if not. s must be on the board.
func (o *Occupancy) Toggle(s bitboard.Square) {
	t := &single[s&63]
	o.ranks ^= t.ranks
	o.files ^= t.files
	o.diagonals ^= t.diagonals
	o.antidiagonals ^= t.antidiagonals
}

// Squares returns the occupied squares.
func (o Occupancy) Squares() bitboard.Set { return o.ranks }

// Of turns a set every way.
func Of(b bitboard.Set) Occupancy { return Occupancy{b, transpose(b), rollDown(b), rollUp(b)} }

// ForRook turns a set only as Straight needs it.
func ForRook(b bitboard.Set) Occupancy { return Occupancy{ranks: b, files: transpose(b)} }

// ForBishop turns a set only as Diagonal needs it.
func ForBishop(b bitboard.Set) Occupancy {
	return Occupancy{diagonals: rollDown(b), antidiagonals: rollUp(b)}
}

// transpose swaps the off-diagonal corners of every block of 8×8, 4×4 and 2×2 squares.
func transpose(b bitboard.Set) bitboard.Set {
	differ := (b ^ b>>28) & 0x00000000f0f0f0f0
	b ^= differ | differ<<28
	differ = (b ^ b>>14) & 0x0000cccc0000cccc
	b ^= differ | differ<<14
	differ = (b ^ b>>7) & 0x00aa00aa00aa00aa
	return b ^ (differ | differ<<7)
}

// The files whose numbers have the bit 1, 2 and 4.
const files1, files2, files4 = 0xaa * bitboard.FileA, 0xcc * bitboard.FileA, 0xf0 * bitboard.FileA

func rollDown(b bitboard.Set) bitboard.Set {
	b ^= (b ^ (b>>8 | b<<56)) & files1
	b ^= (b ^ (b>>16 | b<<48)) & files2
	return b ^ (b^(b>>32|b<<32))&files4
}

func rollUp(b bitboard.Set) bitboard.Set {
	b ^= (b ^ (b<<8 | b>>56)) & files1
	b ^= (b ^ (b<<16 | b>>48)) & files2
	return b ^ (b^(b<<32|b>>32))&files4
}

// Straight returns the bytes that hold the rank and the file of s.
func Straight(s bitboard.Square, o Occupancy) (rank, file uint8) {
	return uint8(o.ranks >> (s & 56)), uint8(o.files >> (s << 3 & 56))
}

// Diagonal returns the bytes that hold the diagonal and the antidiagonal of s.
func Diagonal(s bitboard.Square, o Occupancy) (up, down uint8) {
	return uint8(o.diagonals >> ((s - s<<3) & 56)), uint8(o.antidiagonals >> ((s + s<<3) & 56))
}

// Spread returns a set in which every line of the given kind reads as the given byte.
func Spread(line int, pattern uint8) bitboard.Set {
	b := bitboard.Set(pattern) * bitboard.FileA
	if line == ray.File {
		return transpose(b)
	}
	return b
}
