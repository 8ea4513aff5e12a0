package tactic

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/material"
)

// removal finds the capture of a defender, after which what it guarded falls.
func removal(l *line, ply int) *Tactic {
	guard, target, ok := l.followUp(ply)
	p := &l.at[ply]
	if !ok || !l.captures(ply) || p.IsEnPassant(l.moves[ply]) || !attacks(p, guard).Has(target) || l.moves[ply+1].To() != guard {
		return nil
	}
	arrows := []Arrow{{guard, target}, MoveArrow(l.moves[ply+2])}
	return l.tactic(CapturingDefender, ply, arrows, "removes the defender of %s", l.guarded(ply, target))
}

// deflection finds a move that forces a defender away, after which what it guarded falls.
func deflection(l *line, ply int) *Tactic {
	bait, target, ok := l.followUp(ply)
	if !ok {
		return nil
	}
	p, reply := &l.at[ply+1], l.moves[ply+1]
	forced := reply.To() == bait || p.InCheck()
	if !forced || !attacks(p, reply.From()).Has(target) || attacks(&l.at[ply+2], reply.To()).Has(target) {
		return nil
	}
	arrows := []Arrow{{reply.From(), target}, MoveArrow(l.moves[ply+2])}
	return l.tactic(Deflection, ply, arrows, "deflects %s from the defence of %s", material.Name(p, reply.From()), l.guarded(ply, target))
}

// followUp returns where the attacker moves at ply and next, if that next move mates or takes a piece
// that has stood there all along and is now undefended.
func (l *line) followUp(ply int) (first, second chess.Square, ok bool) {
	if ply+2 >= len(l.moves) || l.at[ply+1].IsCastling(l.moves[ply+1]) {
		return first, second, false
	}
	first, second = l.moves[ply].To(), l.moves[ply+2].To()
	p := &l.at[ply+2]
	mates := l.at[ply+3].IsCheckmate()
	wins := material.Worth(p.Captured(l.moves[ply+2])) > 1 && !isDefended(p, second)
	return first, second, (mates || wins) && second != first && second != l.moves[ply+1].To()
}

// guarded names the piece on a square, or the square if the point is to mate there.
func (l *line) guarded(ply int, s chess.Square) string {
	if l.at[ply+3].IsCheckmate() {
		return s.String()
	}
	return material.Name(&l.at[ply+2], s)
}
