// Package magic finds slider attacks with one multiplication and one table lookup.
package magic

//go:generate sh -c "go run ../internal/magicgen > lookups.go"

import (
	"github.com/framchess/fram/attack/internal/ray"
	"github.com/framchess/fram/bitboard"
)

type lookup struct {
	mask, multiplier bitboard.Set
	shift, offset    uint64
}

// A power of two, so that a mask stands in for the bounds check.
const tableSize = 1 << 17

var table [tableSize]bitboard.Set

func (l *lookup) index(occupied bitboard.Set) uint64 {
	return (uint64((occupied&l.mask)*l.multiplier)>>(l.shift&63) + l.offset) % tableSize
}

func init() {
	for s := range bitboard.NoSquare {
		for occupied := range rooks[s].mask.Subsets() {
			table[rooks[s].index(occupied)] = ray.Rook(s, occupied)
		}
		for occupied := range bishops[s].mask.Subsets() {
			table[bishops[s].index(occupied)] = ray.Bishop(s, occupied)
		}
	}
}

// Rook returns the squares that a rook on s attacks, the first blocker on each ray included.
func Rook(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return table[rooks[s&63].index(occupied)]
}

// Bishop returns the squares that a bishop on s attacks, the first blocker on each ray included.
func Bishop(s bitboard.Square, occupied bitboard.Set) bitboard.Set {
	return table[bishops[s&63].index(occupied)]
}
