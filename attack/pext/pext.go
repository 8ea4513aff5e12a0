// Package pext finds slider attacks with the BMI2 instruction PEXT, which gathers the relevant bits of
// the occupancy into an index. Without BMI2, and on other architectures, a much slower loop does the same.
package pext

import (
	"unsafe"

	"github.com/framchess/fram/attack/internal/ray"
	"github.com/framchess/fram/bitboard"
)

// Bytes is the memory that lookups read: the table and each square's parameters.
const Bytes = int(unsafe.Sizeof(table) + unsafe.Sizeof(rooks) + unsafe.Sizeof(bishops))

type lookup struct {
	mask    bitboard.Set
	attacks []bitboard.Set
}

var (
	table          [102400 + 5248]bitboard.Set // one entry for each relevant occupancy of a rook, and of a bishop
	rooks, bishops [64]lookup
)

func init() {
	free := table[:]
	for s := range bitboard.NoSquare {
		free = rooks[s].fill(free, s, ray.Rook)
		free = bishops[s].fill(free, s, ray.Bishop)
	}
}

type slider func(s bitboard.Square, occupied bitboard.Set) bitboard.Set

// fill takes a square's entries from the start of free, and returns the rest.
func (l *lookup) fill(free []bitboard.Set, s bitboard.Square, slide slider) []bitboard.Set {
	l.mask, l.attacks = ray.Inner(s, slide(s, 0)), free[:0]
	for occupied := range l.mask.Subsets() { // in the order of their gathered bits
		l.attacks = append(l.attacks, slide(s, occupied))
	}
	return free[len(l.attacks):]
}

func findPortable(l *lookup, occupied bitboard.Set) bitboard.Set {
	index := 0
	for b := occupied & l.mask; b != 0; b = b.Rest() {
		index |= 1 << ((l.mask & (b&-b - 1)).Count() & 31)
	}
	return l.attacks[index]
}

// Rook returns the squares that a rook on s attacks, the first blocker on each ray included.
func Rook(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return find(&rooks[s&63], occupied)
}

// Bishop returns the squares that a bishop on s attacks, the first blocker on each ray included.
func Bishop(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return find(&bishops[s&63], occupied)
}
