// Package hyperbola finds slider attacks by hyperbola quintessence, with no attack table. Subtracting the
// slider from its line's occupancy borrows from the nearest blocker above it, and doing the same on the
// reversed board finds the nearest one below.
package hyperbola

import (
	"math/bits"
	"unsafe"

	"github.com/framchess/fram/attack/internal/ray"
	"github.com/framchess/fram/bitboard"
)

// Bytes is the memory that lookups read: the masks of each square's lines.
const Bytes = int(unsafe.Sizeof(squares))

// The lines leave out the slider's own square.
type masks struct{ slider, file, diagonal, antidiagonal bitboard.Set }

var squares = func() (t [64]masks) {
	for s := range bitboard.NoSquare {
		t[s] = masks{s.Set(), ray.Line(ray.File, s, 0), ray.Line(ray.Diagonal, s, 0), ray.Line(ray.Antidiagonal, s, 0)}
	}
	return t
}()

// along serves a line with one square on each rank, which swapping the bytes reverses.
func along(line, slider, occupied bitboard.Set) bitboard.Set {
	occupied &= line
	return ((occupied - slider) ^ (occupied.FlipRanks() - slider.FlipRanks()).FlipRanks()) & line
}

// alongRank has to reverse the bits within a byte.
func alongRank(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	slider := uint8(1) << (s & 7)
	rank := uint8(occupied>>(s&56)) &^ slider
	return bitboard.Set((rank-slider)^bits.Reverse8(bits.Reverse8(rank)-bits.Reverse8(slider))) << (s & 56)
}

// Rook returns the squares that a rook on s attacks, the first blocker on each ray included.
func Rook(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	m := &squares[s&63]
	return along(m.file, m.slider, occupied) | alongRank(s, occupied)
}

// Bishop returns the squares that a bishop on s attacks, the first blocker on each ray included.
func Bishop(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	m := &squares[s&63]
	return along(m.diagonal, m.slider, occupied) | along(m.antidiagonal, m.slider, occupied)
}
