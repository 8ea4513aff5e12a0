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

// castlingPath is what one castling move needs.
type castlingPath struct {
	empty  bitboard.Set
	walk   bitboard.Set    // the squares that the king crosses or lands on
	target [2]bitboard.Set // the move's destination in standard chess, and in Chess960
}

// castlingPaths is indexed by the side, the king's file and the rook's file.
var castlingPaths = func() (t [2][8][8]castlingPath) {
	for i := range Square(128) {
		c := Color(i >> 6)
		king, rook := c.Relative(i>>3&7), c.Relative(i&7)
		kingTo, rookTo := castlingTargets(king, rook)
		walk := attack.Between(king, kingTo) | kingTo.Set()
		empty := (walk | attack.Between(rook, rookTo) | rookTo.Set()) &^ bitboard.Of(king, rook)
		t[c][king&7][rook&7] = castlingPath{empty, walk, [2]bitboard.Set{kingTo.Set(), rook.Set()}}
	}
	return t
}()

// kingMoves returns the destinations, among targets, of the king's legal steps, and those of its
// castling moves when castle is set.
func (p *Position) kingMoves(king Square, targets bitboard.Set, castle bool) bitboard.Set {
	steps := attack.King(king) & targets
	var open [2]*castlingPath
	n, squares := 0, steps
	if castle && p.checkers == 0 {
		// In Chess960 a rook may shield the king's destination, but then it is pinned.
		for b := p.castling & p.Side(p.turn) &^ p.pinned; b != 0; b = b.Rest() {
			if path := &castlingPaths[p.Turn()][king&7][b.First()&7]; path.empty&p.Occupied() == 0 {
				open[n&1], squares = path, squares|path.walk
				n++
			}
		}
	}
	if squares == 0 {
		return 0
	}
	safe := p.safeForKing(squares)
	steps &= safe
	for _, path := range open[:n] {
		switch {
		case path.walk&^safe != 0:
		case p.chess960:
			steps |= path.target[1]
		default:
			steps |= path.target[0]
		}
	}
	return steps
}
