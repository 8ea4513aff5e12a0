// Package rotated finds slider attacks with rotated bitboards. Turned copies of the occupancy bring each
// line's squares into one byte. A line's end squares block nothing, so the inner six bits index
// tables of 128 KiB. Package wide below it has the classic tables, indexed by all eight.
package rotated

import (
	"unsafe"

	"github.com/framchess/fram/attack/internal/ray"
	"github.com/framchess/fram/attack/internal/turned"
	"github.com/framchess/fram/bitboard"
)

// Bytes is the memory that lookups read.
const Bytes = int(unsafe.Sizeof(table))

// Occupancy is a set of occupied squares, kept straight and turned by 90° and ±45°. The zero Occupancy
// is an empty board, and == compares. Packages rotated and wide share the type. Its methods are:
//
//	Toggle(s bitboard.Square) // fills s if it is empty, and empties it if not
//	Squares() bitboard.Set    // returns the occupied squares
type Occupancy = turned.Occupancy

// Of turns a whole set at once. As pieces move, toggling their squares is cheaper.
func Of(occupied bitboard.Set) Occupancy { return turned.Of(occupied) }

var table [64][4][64]bitboard.Set

func init() {
	for s := range bitboard.NoSquare {
		for line := range table[s] {
			for i := range table[s][line] {
				table[s][line][i] = ray.Line(line, s, turned.Spread(line, uint8(i)<<1))
			}
		}
	}
}

// Rook returns the squares that a rook on s attacks, the first blocker on each ray included.
func Rook(s bitboard.Square, occupied Occupancy) bitboard.Set {
	t := &table[s&63]
	rank, file := turned.Straight(s, occupied)
	return t[ray.Rank][rank>>1&63] | t[ray.File][file>>1&63]
}

// Bishop returns the squares that a bishop on s attacks, the first blocker on each ray included.
func Bishop(s bitboard.Square, occupied Occupancy) bitboard.Set {
	t := &table[s&63]
	up, down := turned.Diagonal(s, occupied)
	return t[ray.Diagonal][up>>1&63] | t[ray.Antidiagonal][down>>1&63]
}
