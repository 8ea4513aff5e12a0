// Package fancy finds slider attacks with Pradu Kannan's variable-shift magics: one multiplication, and
// for each square an index of only as many bits as it needs.
package fancy

//go:generate go run ../../internal/tablegen fancy ../fancy.json

import (
	"unsafe"

	"github.com/framchess/fram/attack/internal/ray"
	"github.com/framchess/fram/bitboard"
)

// Bytes is an upper bound on [Size]. Being a constant, it stays the same when a smaller table is found.
const Bytes = 8*99_751 + parameterBytes

const parameterBytes = int(unsafe.Sizeof(rooks) + unsafe.Sizeof(bishops))

// Size returns the bytes of memory that lookups read: the table and each square's parameters.
func Size() int { return 8*entries + parameterBytes }

// A mask stands in for the bounds check. Nothing touches the slots beyond the entries.
var table [slots]bitboard.Set

type lookup struct {
	mask, multiplier bitboard.Set
	shift            uint32
	offset           int32
}

func (l *lookup) index(occupied bitboard.Set) uint32 {
	return (uint32((occupied&l.mask)*l.multiplier>>(l.shift&63)) + uint32(l.offset)) % slots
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
