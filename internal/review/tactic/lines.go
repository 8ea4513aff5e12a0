package tactic

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/material"
)

// skewer finds a piece that must step aside, and give up a lesser one behind it.
func skewer(l *line, ply int) *Tactic {
	if !l.captures(ply + 2) {
		return nil
	}
	p := &l.at[ply+1]
	reply := l.moves[ply+1]
	blow := l.moves[ply+2]
	front, back := reply.From(), blow.To()
	if !attack.Between(blow.From(), back).Has(front) || reply.To() == back || l.at[ply+3].IsCheckmate() {
		return nil
	}
	if rank(p, front) <= rank(p, back) || !isEnPrise(&l.at[ply+2], back) {
		return nil
	}
	arrows := []Arrow{{blow.From(), back}}
	return l.tactic(Skewer, ply, arrows, "skewers %s and %s", material.Name(p, front), material.Name(p, back))
}

// discovery finds a move that uncovers a check, or an attack that the next move carries out.
func discovery(l *line, ply int) *Tactic {
	p, m := &l.at[ply+1], l.moves[ply]
	if l.at[ply].IsCastling(m) {
		return nil
	}
	if checkers := p.Checkers() &^ m.To().Set(); checkers != 0 {
		arrows := []Arrow{{checkers.First(), p.King(l.defender)}}
		motif := DiscoveredAttack
		if l.mates {
			motif = DiscoveredCheck
		}
		return l.tactic(motif, ply, arrows, "uncovers a check from %s", material.Name(p, checkers.First()))
	}
	if !l.captures(ply+2) || l.haul(ply+2) == 1 && ply+3 < len(l.moves) { // a pawn, on the way to more
		return nil
	}
	blow := l.moves[ply+2]
	if !attack.Between(blow.From(), blow.To()).Has(m.From()) || blow.From() == m.To() || blow.To() == l.moves[ply+1].To() {
		return nil
	}
	return l.tactic(DiscoveredAttack, ply, []Arrow{MoveArrow(blow)}, "uncovers an attack by %s on %s",
		material.Name(p, blow.From()), material.Name(p, blow.To()))
}

// pinning is a piece that shields a greater one from a slider.
type pinning struct{ slider, pinned, shielded chess.Square }

// pins lists the pins against a king, and those against a queen by a lesser piece.
func pins(p *chess.Position, attacker chess.Color) []pinning {
	var all []pinning
	targets := p.Side(attacker.Other())
	for slider := range sliders(p, attacker).Squares() {
		for pinned := range (attacks(p, slider) & targets &^ p.ByType(chess.King)).Squares() {
			shielded := behind(p, slider, pinned)
			if shielded == chess.NoSquare || !targets.Has(shielded) {
				continue
			}
			if rank(p, shielded) >= material.Worth(chess.Queen) && rank(p, shielded) > max(rank(p, slider), rank(p, pinned)) {
				all = append(all, pinning{slider, pinned, shielded})
			}
		}
	}
	return all
}

// pin finds a pinned piece that cannot take the piece just moved, block its check, or run from it.
func pin(l *line, ply int) *Tactic {
	p, to := &l.at[ply+1], l.moves[ply].To()
	for _, pin := range pins(p, l.attacker) {
		if !l.cannotTake(ply, pin) && !l.cannotBlock(ply, pin) && !l.cannotRun(ply, pin) {
			continue
		}
		arrows := []Arrow{{pin.slider, pin.shielded}}
		pinned, shielded := material.Name(p, pin.pinned), material.Name(p, pin.shielded)
		if pin.slider == to {
			return l.tactic(Pin, ply, arrows, "pins %s to %s", pinned, shielded)
		}
		return l.tactic(Pin, ply, arrows, "uses the pin of %s to %s", pinned, shielded)
	}
	return nil
}

// cannotTake reports whether only a pin against the king keeps the piece just moved from being won.
func (l *line) cannotTake(ply int, pin pinning) bool {
	p, to := &l.at[ply+1], l.moves[ply].To()
	if pin.shielded != p.King(l.defender) || to == pin.slider || !attacks(p, pin.pinned).Has(to) {
		return false
	}
	taken := ply+1 < len(l.moves) && l.moves[ply+1].To() == to
	return !taken && (l.mates || threatens(p, pin.pinned, to))
}

// cannotBlock reports whether only a pin keeps a piece from stepping into a mating check.
func (l *line) cannotBlock(ply int, pin pinning) bool {
	p := &l.at[ply+1]
	if !l.mates || pin.shielded != p.King(l.defender) || p.Checkers().Count() != 1 || isPawn(p, pin.pinned) {
		return false
	}
	return attacks(p, pin.pinned)&attack.Between(p.Checkers().First(), pin.shielded) != 0
}

// cannotRun reports whether the move attacks the pinned piece, and so wins it.
func (l *line) cannotRun(ply int, pin pinning) bool {
	p, to := &l.at[ply+1], l.moves[ply].To()
	isTrade := rank(p, pin.pinned) <= rank(p, to) && attacks(p, pin.pinned).Has(to)
	if isPawn(p, pin.pinned) || !attacks(p, to).Has(pin.pinned) || isTrade {
		return false
	}
	outnumbered := p.Attackers(l.attacker, pin.pinned).Count() > p.Attackers(l.defender, pin.pinned).Count()
	if !outnumbered && !threatens(p, to, pin.pinned) {
		return false
	}
	if pin.shielded == p.King(l.defender) {
		return !l.mates && (ply+1 == len(l.moves) || l.moves[ply+1].To() != to) || l.falls(pin.pinned, ply, 2)
	}
	return !p.InCheck() && l.falls(pin.pinned, ply, 1)
}
