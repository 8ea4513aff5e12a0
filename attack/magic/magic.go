// Package magic finds slider attacks with one multiplication and one table lookup. Its magics are
// black (they multiply the occupancy with every irrelevant bit set) and share one shift per piece, and
// the squares' tables overlap. Packages fancy and split32 below it hold two other forms.
package magic

//go:generate go run ../internal/tablegen black table.json

import (
	"unsafe"

	"github.com/framchess/fram/attack/internal/ray"
	"github.com/framchess/fram/bitboard"
)

// Bytes is an upper bound on [Size]. Being a constant, it stays the same when a smaller table is found.
const Bytes = 8*89_526 + parameterBytes

const parameterBytes = int(unsafe.Sizeof(rooks) + unsafe.Sizeof(bishops))

// Size returns the bytes of memory that lookups read: the table and each square's parameters.
func Size() int { return 8*entries + parameterBytes }

// A mask stands in for the bounds check. Nothing touches the slots beyond the entries.
var table [slots]bitboard.Set

type lookup struct {
	irrelevant, multiplier bitboard.Set
	offset                 int32
}

func (l *lookup) index(occupied bitboard.Set, shift uint) uint32 {
	return (uint32((occupied|l.irrelevant)*l.multiplier>>shift) + uint32(l.offset)) % slots
}

func init() {
	for s := range bitboard.NoSquare {
		rooks[s].fill(s, rookShift, ray.Rank, ray.File)
		bishops[s].fill(s, bishopShift, ray.Diagonal, ray.Antidiagonal)
	}
}

// fill stores a square's attacks. Every program pays for this as it starts, so each of the slider's
// two lines is traced by itself, and the results are paired.
func (l *lookup) fill(s bitboard.Square, shift uint, first, second int) {
	type traced struct{ occupied, attacks bitboard.Set }
	across := make([]traced, 0, 64)
	for occupied := range (ray.Line(first, s, 0) &^ l.irrelevant).Subsets() {
		across = append(across, traced{occupied, ray.Line(first, s, occupied)})
	}
	for occupied := range (ray.Line(second, s, 0) &^ l.irrelevant).Subsets() {
		attacks := ray.Line(second, s, occupied)
		for _, other := range across {
			table[l.index(occupied|other.occupied, shift)] = attacks | other.attacks
		}
	}
}

// Rook returns the squares that a rook on s attacks, the first blocker on each ray included.
func Rook(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return table[rooks[s&63].index(occupied, rookShift)]
}

// Bishop returns the squares that a bishop on s attacks, the first blocker on each ray included.
func Bishop(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return table[bishops[s&63].index(occupied, bishopShift)]
}
