package chess

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
)

// Attacks returns the squares that the piece on s attacks or defends, pinned or not.
func (p Position) Attacks(s Square) SquareSet { return p.attacksFrom(s) }

// IsAttacked reports whether any piece of the given side attacks s, pinned or not.
func (p Position) IsAttacked(by Color, s Square) bool {
	return p.attackers(s, p.blockers())&p.Side(by) != 0
}

// Pinner returns the enemy slider that pins the piece on s to its king, if there is one.
func (p Position) Pinner(s Square) (Square, bool) {
	if p.PieceAt(s) == NoPiece {
		return NoSquare, false
	}
	c := p.PieceAt(s).Color()
	king := p.King(c)
	for sniper := range (p.snipers(king) & p.Side(c.Other())).Squares() {
		if attack.Between(king, sniper)&p.Occupied() == s.Set() {
			return sniper, true
		}
	}
	return NoSquare, false
}

// IsPinned reports whether the piece on s is pinned to its king. [Position.Pinned] gives all of a side's.
func (p Position) IsPinned(s Square) bool {
	_, pinned := p.Pinner(s)
	return pinned
}

// PinLine returns the whole rank, file or diagonal that the piece on s may not leave, or every
// square if it is not pinned.
func (p Position) PinLine(s Square) SquareSet {
	if pinner, pinned := p.Pinner(s); pinned {
		return attack.Line(s, pinner)
	}
	return bitboard.Full
}

// GivesCheck reports whether m is legal and gives check.
func (p Position) GivesCheck(m Move) bool {
	m, legal := p.findLegal(m)
	if !legal {
		return false
	}
	p.apply(m)
	return p.InCheck()
}

// IsCapture reports whether the legal move m takes a piece, en passant included.
func (p Position) IsCapture(m Move) bool { return m != NoMove && p.Captured(m) != NoPieceType }

// IsZeroing reports whether the legal move m resets the halfmove clock: it captures or moves a pawn.
func (p Position) IsZeroing(m Move) bool {
	return m != NoMove && (p.IsCapture(m) || p.PieceAt(m.From()).Type() == Pawn)
}

// CastlingRights reports on which sides of its king c may still castle, now or later.
func (p Position) CastlingRights(c Color) (kingside, queenside bool) {
	king := p.King(c)
	rooks := p.castling & p.Side(c)
	return rooks&wing(king, king|7) != 0, rooks&wing(king, king&56) != 0
}
