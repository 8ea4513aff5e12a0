package review

import (
	"fmt"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/material"
	"github.com/framchess/fram/internal/review/tactic"
)

// These reasons are for sharp play whose outcome in material is not sure. They say what the next
// moves do on the board, and claim no gain.

const soonPlies = 2 // a tactic further on than this explains little by itself

// tactic names a pattern that the line uses.
func (w wording) tactic() string {
	soon := func(tactics []tactic.Tactic) string {
		if len(tactics) == 0 || tactics[0].Ply > soonPlies {
			return ""
		}
		return explainWith(tactics, material.Trade{}, ", which ")
	}
	if text := soon(w.Tactics); text != "" {
		return "allows " + w.Refutation.SAN[0] + text
	}
	if text := soon(w.MissedTactics); text != "" {
		return "misses " + w.Better.SAN[0] + text
	}
	return ""
}

// capture points to the first capture on which the two lines differ.
func (w wording) capture() string {
	reply := w.after.best()
	if reply == chess.NoMove {
		return ""
	}
	answersCapture := w.position.IsCapture(w.move) && reply.To() == w.move.To()
	avoided := len(w.before.Line) < 2 || w.before.Line[1] != reply
	avoided = avoided && (w.claims.spared.Net == 0 || w.claims.spared.Largest() != w.next.Captured(reply))
	pawn := chess.Pawn.Value()
	switch {
	case w.next.IsCapture(reply) && avoided && !answersCapture && w.next.ExchangeAtLeast(reply, pawn) && !w.next.IsEnPassant(reply):
		taker := Capital(w.next.Turn().String())
		return fmt.Sprintf("lets %s take %s with %s", taker, material.Name(&w.next, reply.To()), w.Refutation.SAN[0])
	case avoided && offers(w.next, reply) != chess.NoPieceType:
		return "allows the sacrifice " + w.Refutation.SAN[0]
	}
	takes := w.position.IsCapture(w.Best) && !w.position.IsEnPassant(w.Best)
	switch {
	case offers(w.position, w.Best) != chess.NoPieceType:
		return "misses the sacrifice " + w.Better.SAN[0]
	case takes && w.move.To() == w.Best.To() && w.move.From() != w.Best.From():
		return fmt.Sprintf("takes on %v with the wrong piece", w.move.To())
	case takes && w.position.ExchangeAtLeast(w.Best, pawn):
		return fmt.Sprintf("misses %s, which takes %s", w.Better.SAN[0], material.Name(&w.position, w.Best.To()))
	}
	return ""
}

// threat says what the reply or the better move threatens.
func (w wording) threat() string {
	if len(w.Refutation.Moves) > 0 {
		if text := tactic.Threat(w.next, w.Refutation.Moves[0]); text != "" {
			return "allows " + w.Refutation.SAN[0] + ", which " + text
		}
	}
	if text := tactic.Threat(w.position, w.Best); text != "" {
		return "misses " + w.Better.SAN[0] + ", which " + text
	}
	return ""
}
