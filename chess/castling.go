package chess

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
)

// castlingTargets returns where the king and the rook end up.
func castlingTargets(king, rook Square) (kingTo, rookTo Square) {
	if rook > king {
		return king&56 | bitboard.G1, king&56 | bitboard.F1
	}
	return king&56 | bitboard.C1, king&56 | bitboard.D1
}

func (p *Position) castlingMove(king, rook Square) Move {
	if p.chess960 {
		return NewMove(king, rook)
	}
	kingTo, _ := castlingTargets(king, rook)
	return NewMove(king, kingTo)
}

// IsCastling reports whether the legal move m castles.
func (p *Position) IsCastling(m Move) bool {
	from, to := m.From(), m.To()
	return p.board[from].Type() == King && (p.Side(p.turn).Has(to) || to == from+2 || to == from-2)
}

// CastlingSquares returns where the rook starts, and where the king and the rook end up, in the
// castling move m.
func (p *Position) CastlingSquares(m Move) (rookFrom, kingTo, rookTo Square) {
	rookFrom = m.To()
	if !p.chess960 {
		rookFrom &= 56
		if m.To() > m.From() {
			rookFrom |= 7
		}
	}
	kingTo, rookTo = castlingTargets(m.From(), rookFrom)
	return rookFrom, kingTo, rookTo
}

// castlingWalks[king file][rook file] holds, on the first rank, the squares that must be empty and
// those that the king crosses or lands on.
var castlingWalks = func() (t [8][8]struct{ empty, walk uint8 }) {
	for king := range Square(8) {
		for rook := range Square(8) {
			kingTo, rookTo := castlingTargets(king, rook)
			walk := attack.Between(king, kingTo) | kingTo.Set()
			empty := (walk | attack.Between(rook, rookTo) | rookTo.Set()) &^ bitboard.Of(king, rook)
			t[king][rook].empty, t[king][rook].walk = uint8(empty), uint8(walk)
		}
	}
	return t
}()

// kingMoves returns the destinations, among targets, of the king's legal steps, and those of its
// castling moves when castle is set.
func (p *Position) kingMoves(king Square, targets bitboard.Set, castle bool) bitboard.Set {
	steps := attack.King(king) & targets
	var rooks bitboard.Set
	if castle && p.checkers == 0 {
		// In Chess960 a rook may shield the king's destination, but then it is pinned.
		for b := p.castling & p.Side(p.turn) &^ p.pinned; b != 0; b = b.Rest() {
			if uint8(p.Occupied()>>(king&56))&castlingWalks[king&7][b.First()&7].empty == 0 {
				rooks |= b & -b
			}
		}
	}
	if steps|rooks == 0 {
		return 0
	}
	safe := p.safeForKing()
	steps &= safe
	for ; rooks != 0; rooks = rooks.Rest() {
		if rook := rooks.First(); castlingWalks[king&7][rook&7].walk&^uint8(safe>>(king&56)) == 0 {
			steps |= p.castlingMove(king, rook).To().Set()
		}
	}
	return steps
}
