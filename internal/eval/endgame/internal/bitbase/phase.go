package bitbase

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// Phase is the positions of an ending that can arise before the next capture or pawn's move.
type Phase struct {
	Ending
	owns, others bitboard.Set // where the two men can stand
}

// Phase returns the phase that a placing belongs to.
func (e Ending) Phase(p Placing) Phase {
	return Phase{e, squaresFor(e.Own, p.Own), squaresFor(e.Other, p.Other)}
}

func squaresFor(man chess.PieceType, now chess.Square) bitboard.Set {
	if man == chess.Pawn || man == chess.NoPieceType {
		return now.Set()
	}
	return bitboard.Full
}

// numbering counts a phase's placings from 0. Without pawns it takes only those with the white king in
// the triangle, which stand for the rest.
type numbering struct {
	kings                  bitboard.Set
	size                   int
	byKing, byOwn, byOther offsets
	steps                  [64][]kingStep // from each of kings
}

// offsets is what each square of a man adds to a placing's number.
type offsets [64]int

// kingStep is the white king's steps that a symmetry brings to a numbered square.
type kingStep struct {
	symmetry Symmetry
	targets  bitboard.Set // after the symmetry
}

func (n *numbering) set(phase Phase) {
	n.kings = triangle
	allowed := symmetries[:]
	if phase.hasPawn() {
		n.kings = bitboard.Full
		allowed = symmetries[:1]
	}
	n.size = 1
	n.add(&n.byOther, phase.others)
	n.add(&n.byOwn, phase.owns)
	n.add(&n.byKing, n.kings)

	// Every symmetry is tried, since a position with the king on the diagonal has two numbers.
	for king := range n.kings.Squares() {
		for _, s := range allowed {
			if targets := s.set(around(king.Set())) & n.kings; targets != 0 {
				n.steps[king] = append(n.steps[king], kingStep{s, targets})
			}
		}
	}
}

// add makes room for a man that can stand on the given squares.
func (n *numbering) add(man *offsets, squares bitboard.Set) {
	for s := range squares.Squares() {
		man[s] = n.size * (squares & (s.Set() - 1)).Count()
	}
	n.size *= squares.Count()
}

func (n *numbering) number(p Placing) int {
	return n.byOther[p.Other&63] + n.byOwn[p.Own&63] + n.byKing[p.King&63]
}

// toNumbered returns a symmetry that brings the white king to a numbered square.
func (n *numbering) toNumbered(king chess.Square) Symmetry {
	i := 0
	for !n.kings.Has(symmetries[i].square(king)) {
		i++
	}
	return symmetries[i]
}
