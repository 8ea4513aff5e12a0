// Package bitbase solves endings of up to four men, and says how their results are stored. White is
// always the side that may win. A word holds a bit for each square of the black king, so that one
// operation deals with 64 positions.
package bitbase

import (
	"encoding/binary"
	"fmt"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// Block is an ending's results with the white king on one square: a little-endian word for each side to
// move and each pair of squares of the two men. Illegal positions hold anything.
type Block [2 * 64 * 64 * 8]byte

func (b *Block) word(turn chess.Color, p Placing) []byte {
	return b[8*(int(turn&1)<<12|int(p.Own&63)<<6|int(p.Other&63)):]
}

// Wins returns the black king's squares for which White wins.
func (b *Block) Wins(turn chess.Color, p Placing) bitboard.Set {
	return bitboard.Set(binary.LittleEndian.Uint64(b.word(turn, p)))
}

// SetWins stores what Wins will return.
func (b *Block) SetWins(turn chess.Color, p Placing, wins bitboard.Set) {
	binary.LittleEndian.PutUint64(b.word(turn, p), uint64(wins))
}

// IsStored reports whether the ending has blocks. A piece against a bare king needs none.
func (e Ending) IsStored() bool {
	return !e.Allied && (e.Own == chess.Pawn || e.Other != chess.NoPieceType)
}

// ToBlock returns the symmetry that brings the white king to a square that has a block.
func (e Ending) ToBlock(king chess.Square) (s Symmetry) {
	if king.File() >= 4 {
		s = flipFiles
	}
	if king.Rank() >= 4 && !e.hasPawn() {
		s |= flipRanks
	}
	return s
}

// BlockName is a block's name in the archive.
func (e Ending) BlockName(king chess.Square) string {
	return fmt.Sprintf("%v-%v-%v", e.Own, e.Other, king)
}
