//go:build slider_rotated || slider_rotated_wide

package chess

import "github.com/framchess/fram/bitboard"

// keptBlockers is the rotated occupancy, which a Position updates with every piece that moves.
type keptBlockers = blockers

const keepsBlockers = true

func (b *blockers) toggle(squares bitboard.Set) {
	for ; squares != 0; squares = squares.Rest() {
		b.Toggle(squares.First())
	}
}

func (p *Position) blockers() blockers { return p.kept }

func (b blockers) toggled(squares bitboard.Set) blockers {
	b.toggle(squares)
	return b
}

func (b blockers) squares() bitboard.Set { return b.Squares() }

// attacksFrom returns the squares that the piece on s attacks.
func (p *Position) attacksFrom(s Square) bitboard.Set {
	piece := p.PieceAt(s)
	switch piece.Type() {
	case Bishop:
		return p.kept.bishop(s)
	case Rook:
		return p.kept.rook(s)
	case Queen:
		return p.kept.bishop(s) | p.kept.rook(s)
	}
	return piece.Attacks(s, 0)
}
