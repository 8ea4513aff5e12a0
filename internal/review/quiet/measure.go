package quiet

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// feature finds the squares, or whole files, where a side has something.
type feature func(p *chess.Position, side chess.Color) bitboard.Set

func (f *future) always(find feature, side chess.Color) bitboard.Set {
	return find(&f.stops[0], side) & find(&f.stops[1], side)
}

func (f *future) ever(find feature, side chess.Color) bitboard.Set {
	return find(&f.stops[0], side) | find(&f.stops[1], side)
}

// arises returns what a side gets in the line played, and only there.
func (c *comparison) arises(find feature, side chess.Color) bitboard.Set {
	return c.played.always(find, side) &^ c.better.ever(find, side) &^ find(&c.start, side)
}

// wouldArise returns what a side gets in the better line, and only there.
func (c *comparison) wouldArise(find feature, side chess.Color) bitboard.Set {
	return c.better.always(find, side) &^ c.played.ever(find, side) &^ find(&c.start, side)
}

// goes returns what we have, and keep in the better line only.
func (c *comparison) goes(find feature) bitboard.Set {
	return find(&c.start, c.us) & c.better.always(find, c.us) &^ c.played.ever(find, c.us)
}

// measure counts something for a side.
type measure func(p *chess.Position, side chess.Color) int

// lead returns by how much a side's count in f passes that in other, at the stop where it does so least.
func (f *future) lead(other *future, count measure, side chess.Color) int {
	near := count(&f.stops[0], side) - count(&other.stops[0], side)
	far := count(&f.stops[1], side) - count(&other.stops[1], side)
	return min(near, far)
}

// file returns the letter of a set's first file.
func file(s bitboard.Set) string { return s.First().String()[:1] }

// filesOf returns the whole files of the squares.
func filesOf(squares bitboard.Set) (files bitboard.Set) {
	for s := range squares.Squares() {
		files |= bitboard.FileOf(s)
	}
	return files
}

// ahead returns the squares in front of s on its file, as side sees it.
func ahead(s chess.Square, side chess.Color) bitboard.Set {
	if side == chess.White {
		return bitboard.FileOf(s) &^ (s.Set()<<1 - 1)
	}
	return bitboard.FileOf(s) & (s.Set() - 1)
}

func beside(s bitboard.Set) bitboard.Set { return s.East() | s.West() }

// officers returns both sides' pieces other than kings and pawns.
func officers(p *chess.Position) bitboard.Set {
	return p.Occupied() &^ p.ByType(chess.Pawn) &^ p.ByType(chess.King)
}
