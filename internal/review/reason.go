package review

import (
	"fmt"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/material"
	"github.com/framchess/fram/internal/review/quiet"
	"github.com/framchess/fram/internal/review/tactic"
)

// Cause says what kind of reason a marked move has.
type Cause string

// The causes, largest first.
const (
	ByMate     Cause = "mate"
	ByDraw     Cause = "draw"
	ByMaterial Cause = "material"
	ByTactic   Cause = "tactic"   // one that is named, with no claim of what it wins
	ByPosition Cause = "position" // a quiet mistake
	ByScore    Cause = "score"    // nothing but the score is known
)

const (
	shownPlies = 8 // of a line, unless its point lies further on
	statedMate = 4 // a longer mate may not be the shortest, so its length is not given
	cyclePlies = 4 // the fewest in which a position can come again
)

// explain gives a marked move its tactics, the largest reason that is true, and lines that bear it out.
func (t *trial) explain(m *Move, c claims) {
	m.Tactics, m.MissedTactics = t.allowed(c), t.missed(c)
	m.Motifs, m.MissedMotifs = tactic.Motifs(m.Tactics), tactic.Motifs(m.MissedTactics)
	m.Better = shown(t.position, t.before)
	m.Refutation = shown(t.next, t.after)

	w := wording{trial: t, claims: c, Move: m}
	for _, way := range []struct {
		cause  Cause
		reason func() string
	}{
		{ByMate, w.allowedMate},
		{ByDraw, w.draw},
		{ByMate, w.missedMate},
		{ByMaterial, w.material},
		{ByTactic, w.tactic},
		{ByDraw, w.missedDraw},
		{ByTactic, w.sacrifice},
		{ByTactic, w.blow},
		{ByPosition, w.quiet},
		{ByTactic, w.capture},
		{ByTactic, w.threat},
		{ByTactic, w.pawnThreat},
		{ByScore, w.score},
	} {
		m.Cause, m.Reason = way.cause, way.reason()
		if m.Reason != "" {
			return
		}
	}
}

// shown cuts a line no shorter than it takes to make its point.
func shown(p chess.Position, f finding) Line {
	plies := max(shownPlies, len(point(p, f.Line)))
	if f.Eval.IsMate {
		plies = len(f.Line)
	}
	return NewLine(p, f.Line[:min(plies, len(f.Line))])
}

// wording holds the ways to give a reason. Each returns "" if it does not apply.
type wording struct {
	*trial
	*Move
	claims claims
}

func (w wording) allowedMate() string {
	moves, mated := w.After.mates(w.mover.Other())
	if !mated || len(w.Refutation.SAN) == 0 {
		return ""
	}
	reply := w.Refutation.SAN[0]
	if _, wasMated := w.Before.mates(w.mover.Other()); wasMated {
		return "allows " + describeMate(moves, reply, nil) + ", though mate could only be put off"
	}
	if moves > statedMate && w.claims.loses.Net >= pieceWorth && w.claims.loses.Plies <= plainPlies {
		return "allows a forced mate, and " + w.loss()
	}
	return "allows " + describeMate(moves, reply, w.Tactics) + w.ignored()
}

func (w wording) missedMate() string {
	moves, hadMate := w.Before.mates(w.mover)
	_, hasMate := w.After.mates(w.mover)
	if !hadMate || hasMate && moves > shortMate {
		return ""
	}
	text := "misses " + describeMate(moves, w.Better.SAN[0], w.MissedTactics)
	if w.claims.loses.Net >= pieceWorth {
		text += ", and " + w.loss()
	}
	return text
}

func describeMate(moves int, first string, tactics []tactic.Tactic) string {
	kind := "mate"
	if len(tactics) > 0 && (tactics[0].Motif == tactic.BackRankMate || tactics[0].Motif == tactic.SmotheredMate) {
		kind = "a " + tactics[0].Motif.Name()
	}
	switch {
	case moves == 1 && kind == "mate":
		return first
	case moves == 1:
		return first + ", " + kind
	case moves > statedMate:
		return "a forced mate, starting with " + first
	}
	return fmt.Sprintf("%s in %d, starting with %s", kind, moves, first)
}

func (w wording) draw() string {
	anyway, _ := findDraw(w.record.history(w.ply), w.Better.Moves)
	if w.After.Centipawns != 0 || anyway != chess.NotTerminated {
		return ""
	}
	switch rule, plies := findDraw(w.record.history(w.ply+1), w.Refutation.Moves); {
	case rule == chess.NotTerminated:
		return ""
	case rule == chess.Stalemate && plies == 0:
		return "gives stalemate"
	case rule == chess.InsufficientMaterial:
		return "leaves too little material to mate"
	default:
		return "allows a draw by " + drawName(rule)
	}
}

func (w wording) missedDraw() string {
	rule, _ := findDraw(w.record.history(w.ply), w.Better.Moves)
	anyway, _ := findDraw(w.record.history(w.ply+1), w.Refutation.Moves)
	if w.Before.Centipawns != 0 || rule == chess.NotTerminated || anyway != chess.NotTerminated {
		return ""
	}
	return fmt.Sprintf("misses %s, which holds a draw by %s", w.Better.SAN[0], drawName(rule))
}

// findDraw returns the rule by which a game is drawn, now or along the line, and after how many plies.
// A position that comes a second time could come a third, if checks or the game's own moves lead there.
// Without those, the engine merely sees nothing better to do.
func findDraw(game *chess.Game, line []chess.Move) (chess.Termination, int) {
	checked := false
	for i := 0; ; i++ {
		p := game.Position()
		checked = checked || p.InCheck()
		switch o := game.OutcomeWithClaims(); {
		case o.Result == chess.Draw:
			return o.Termination, i
		case i > 0 && game.Repetitions() > 1 && (checked || i < cyclePlies):
			return chess.ThreefoldRepetition, i
		case i == len(line):
			return chess.NotTerminated, i
		}
		play(game, line[i])
	}
}

func drawName(rule chess.Termination) string {
	if rule == chess.ThreefoldRepetition {
		return "repetition"
	}
	return rule.String()
}

func (w wording) material() string {
	loses, misses := w.claims.loses, w.claims.misses
	switch {
	case loses.Net >= pieceWorth && misses.Net >= pieceWorth && misses.Largest() > loses.Largest():
		return w.miss() + ", and " + w.loss()
	case loses.Net >= pieceWorth && misses.Net >= pieceWorth:
		return w.loss() + ", and " + w.miss()
	case misses.Net > loses.Net && w.skipsRecapture():
		return w.miss() + w.rest(misses)
	case misses.Net > loses.Net:
		return w.miss() + explainWith(w.MissedTactics, misses, ": it ") + w.rest(misses)
	case loses.Net > 0:
		return w.loss() + explainWith(w.Tactics, loses, ", which ") + w.rest(loses) + w.ignored()
	}
	return ""
}

// loss words the claim of material lost, and notes it in the move.
func (w wording) loss() string {
	loses, reply := w.claims.loses, w.Refutation.SAN[0]
	w.MaterialLost = loses.Net
	if loses.IsPromotion() {
		return "lets a pawn promote after " + reply
	}
	return fmt.Sprintf("loses %s to %s", loses.AsLost(), reply)
}

// miss words the claim of material not won, and notes it in the move.
func (w wording) miss() string {
	misses, best := w.claims.misses, w.Better.SAN[0]
	w.MaterialMissed = misses.Net
	switch {
	case misses.IsPromotion():
		return fmt.Sprintf("misses %s, which gets a pawn promoted", best)
	case w.claims.taken.Net > 1 || w.claims.taken.Net > 0 && w.position.IsCapture(w.move):
		return fmt.Sprintf("misses %s, which wins %s and not just %s", best, misses.AsWon(), w.claims.taken.AsWon())
	case w.skipsRecapture():
		return "fails to recapture with " + best
	}
	return fmt.Sprintf("misses %s, which wins %s", best, misses.AsWon())
}

func (w wording) skipsRecapture() bool {
	return w.isRecapture(w.Best) && w.move.To() != w.Best.To() && len(w.claims.misses.Taken) == 1
}

// explainWith adds how a gain comes about. Link joins a tactic that the move just named makes itself.
func explainWith(tactics []tactic.Tactic, gain material.Trade, link string) string {
	if len(tactics) == 0 || tactics[0].Motif == tactic.IgnoredThreat {
		return ""
	}
	first := tactics[0]
	move, deed, _ := strings.Cut(first.Text, " ")
	switch {
	case first.Motif == tactic.HangingPiece && len(gain.Taken) == 1:
		return ": nothing defends it on " + first.Arrows[0].To.String()
	case first.Ply == 0:
		return link + deed
	}
	return ": " + move + " then " + deed
}

// rest says so when one pawn is not the whole story.
func (w wording) rest(gain material.Trade) string {
	if gain.Net > 1 || w.Judgement != Blunder {
		return ""
	}
	return ", and " + describeSlip(w.Before.chances(w.mover), w.After.chances(w.mover))
}

func (w wording) ignored() string {
	if n := len(w.Motifs); n == 0 || w.Motifs[n-1] != tactic.IgnoredThreat {
		return ""
	}
	return "; that threat needed an answer"
}

func (w wording) quiet() string { return quiet.Explain(w.position, w.played(), w.before.Line, w.Loss) }

func (w wording) score() string {
	text := describeSlip(w.Before.chances(w.mover), w.After.chances(w.mover))
	if len(w.Refutation.SAN) > 0 {
		text += " after " + w.Refutation.SAN[0]
	}
	return text
}
