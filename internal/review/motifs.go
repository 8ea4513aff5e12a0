package review

import (
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/material"
	"github.com/framchess/fram/internal/review/tactic"
)

// point returns a line up to where its first mover mates or has won material, or nil.
func point(p chess.Position, line []chess.Move) []chess.Move {
	end := p
	for _, m := range line {
		end.Make(m)
	}
	if len(line)%2 == 1 && len(line) <= claimPlies && end.IsCheckmate() {
		return line
	}
	return line[:material.Follow(p, line).Gain(claimPlies).Plies]
}

// allowed returns the tactics in the refutation.
func (t *trial) allowed(c claims) []tactic.Tactic {
	line := point(t.next, t.after.Line)
	if c.lost.Plies-1 > len(line) {
		line = t.after.Line[:c.lost.Plies-1] // the first gain only took back what the move had taken
	}
	_, mated := t.after.Eval.mates(t.mover.Other())
	costsQueen := t.dropsQueen() && c.spared.Largest() != chess.Queen // even if the pieces taken for her add up
	if len(line) == 0 || !mated && !costsQueen && c.gap <= 0 && c.loss() <= 0 {
		return nil
	}
	tactics := tactic.Find(t.position, t.move, t.next, line)
	if t.wasThreat(line[0]) && (mated || c.loses.Net > 0) {
		tactics = append(tactics, tactic.Tactic{
			Motif:  tactic.IgnoredThreat,
			Text:   t.next.SAN(line[0]) + " was already a threat",
			Arrows: []tactic.Arrow{tactic.MoveArrow(line[0])},
		})
	}
	return tactics
}

// wasThreat reports whether the reply would have come, and gained, even if the mover had passed.
func (t *trial) wasThreat(reply chess.Move) bool {
	passed, err := t.position.Pass()
	if err != nil || len(t.before.Threat) == 0 || t.before.Threat[0] != reply || reply.To() == t.move.To() {
		return false
	}
	return len(point(passed, t.before.Threat)) > 0
}

// missed returns the tactics in the better line, unless the move played comes to the same.
func (t *trial) missed(c claims) []tactic.Tactic {
	_, hadMate := t.before.Eval.mates(t.mover)
	if !hadMate && c.miss() <= 0 && len(t.after.Line) > 1 && t.after.Line[1] == t.before.best() {
		return nil
	}
	p, last := t.previous()
	tactics := tactic.Find(p, last, t.position, point(t.position, t.before.Line))
	tookIt := t.move.To() == t.before.best().To()
	return slices.DeleteFunc(tactics, func(found tactic.Tactic) bool { return found.Motif == tactic.HangingPiece && tookIt })
}

// Arrows returns what to draw on the board after a marked move: the reply, and what it attacks.
func (m *Move) Arrows() []tactic.Arrow { return arrows(m.Refutation, m.Tactics) }

// MissedArrows returns what to draw on the board before a marked move: the better one, and what it attacks.
func (m *Move) MissedArrows() []tactic.Arrow { return arrows(m.Better, m.MissedTactics) }

// arrows draws the attacker's moves up to the first tactic, and then that.
func arrows(line Line, tactics []tactic.Tactic) (all []tactic.Arrow) {
	if len(line.Moves) == 0 {
		return nil
	}
	var first tactic.Tactic
	if len(tactics) > 0 {
		first = tactics[0]
	}
	for ply := 0; ply <= first.Ply && ply < len(line.Moves); ply += 2 {
		all = append(all, tactic.MoveArrow(line.Moves[ply]))
	}
	for _, arrow := range first.Arrows {
		if arrow != all[len(all)-1] {
			all = append(all, arrow)
		}
	}
	return all
}
