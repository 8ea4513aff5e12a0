// Package fold finds slider attacks by FoldingHash, which dangi12012 devised. It folds one line's
// occupancy into 32 bits and hashes that into a table of under 64 KB, with no 64-bit multiplication.
// A rook or a bishop takes two lookups.
package fold

//go:generate go run ../internal/tablegen fold table.json

import (
	"unsafe"

	"github.com/framchess/fram/attack/internal/ray"
	"github.com/framchess/fram/bitboard"
)

// Bytes is an upper bound on [Size]. Being a constant, it stays the same when a smaller table is found.
const Bytes = 8*4_337 + parameterBytes

const parameterBytes = int(unsafe.Sizeof(lines))

// Size returns the bytes of memory that lookups read: the table and each square's parameters.
func Size() int { return 8*entries + parameterBytes }

var table [entries]bitboard.Set

type lookup struct {
	irrelevant bitboard.Set
	multiplier uint32
	offset     int32
}

func (l *lookup) index(occupied bitboard.Set) uint32 {
	occupied |= l.irrelevant
	return (uint32(occupied>>32)^uint32(occupied)*3)*l.multiplier>>lineShift + uint32(l.offset)
}

func init() {
	for s := range bitboard.NoSquare {
		for line, l := range lines[s] {
			for occupied := range (^l.irrelevant).Subsets() {
				table[l.index(occupied)] = ray.Line(line, s, occupied)
			}
		}
	}
}

// Rook returns the squares that a rook on s attacks, the first blocker on each ray included.
func Rook(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return table[lines[s&63][ray.Rank].index(occupied)] | table[lines[s&63][ray.File].index(occupied)]
}

// Bishop returns the squares that a bishop on s attacks, the first blocker on each ray included.
func Bishop(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return table[lines[s&63][ray.Diagonal].index(occupied)] | table[lines[s&63][ray.Antidiagonal].index(occupied)]
}
