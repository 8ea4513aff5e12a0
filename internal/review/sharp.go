package review

import (
	"fmt"
	"strings"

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
		return "allows " + w.Refutation.SAN[0] + text + sequel(w.next, w.Refutation, text)
	}
	if text := soon(w.MissedTactics); text != "" {
		return "misses " + w.Better.SAN[0] + text + sequel(w.position, w.Better, text)
	}
	return ""
}

// sequel names the piece that a line's second move takes, if that is more than an exchange and the
// words said so far leave that move out.
func sequel(p chess.Position, line Line, said string) string {
	if len(line.Moves) < 3 || strings.Contains(said, line.SAN[2]) {
		return ""
	}
	p.Make(line.Moves[0])
	reply, m := line.Moves[1], line.Moves[2]
	if m.To() == reply.To() && !p.IsAttacked(p.Turn().Other(), reply.From()) {
		return "" // a piece thrown in only puts off the point
	}
	paid := p.Captured(reply).Value()
	p.Make(reply)
	if p.Captured(m) <= chess.Pawn || !p.ExchangeAtLeast(m, paid+pieceWorth*chess.Pawn.Value()) {
		return ""
	}
	return fmt.Sprintf("; then %s takes the %v", line.SAN[2], p.Captured(m))
}

// sacrifice finds a piece that the move gives up, and the reply takes.
func (w wording) sacrifice() string {
	piece := w.offered()
	if piece == chess.NoPieceType || w.after.best().To() != w.move.To() || offers(w.position, w.Best) == piece {
		return ""
	}
	return fmt.Sprintf("offers the %v, and gets too little for it after %s", piece, w.Refutation.SAN[0])
}

// blow finds a threat that the line carries out, which outweighs any quiet reason.
func (w wording) blow() string {
	if w.claims.gap < pieceWorth {
		return ""
	}
	if text := carriedOut(w.next, w.Refutation); text != "" {
		return "allows " + text
	}
	if text := carriedOut(w.position, w.Better); text != "" {
		return "misses " + text
	}
	return ""
}

func carriedOut(p chess.Position, line Line) string {
	then := sequel(p, line, "")
	if then == "" {
		return ""
	}
	if threat := tactic.Threat(p, line.Moves[0]); threat != "" {
		return line.SAN[0] + ", which " + threat + then
	}
	return line.SAN[0] + then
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
	gains := w.next.ExchangeAtLeast(reply, pawn) || w.claims.loss() > 0 && w.next.Captured(reply) == chess.Pawn
	switch {
	case w.next.IsCapture(reply) && avoided && !answersCapture && gains && !w.next.IsEnPassant(reply):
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
	case takes && (w.position.ExchangeAtLeast(w.Best, pawn) || w.claims.miss() > 0 && w.position.Captured(w.Best) == chess.Pawn):
		return fmt.Sprintf("misses %s, which takes %s", w.Better.SAN[0], material.Name(&w.position, w.Best.To()))
	}
	return ""
}

// threat says what the reply or the better move threatens.
func (w wording) threat() string { return w.describeThreat(tactic.Threat) }

// pawnThreat does so for a mere pawn, if the lines differ in material.
func (w wording) pawnThreat() string {
	if w.claims.gap <= 0 {
		return ""
	}
	return w.describeThreat(tactic.PawnThreat)
}

func (w wording) describeThreat(find func(chess.Position, chess.Move) string) string {
	if len(w.Refutation.Moves) > 0 {
		if text := find(w.next, w.Refutation.Moves[0]); text != "" {
			return "allows " + w.Refutation.SAN[0] + ", which " + text
		}
	}
	if text := find(w.position, w.Best); text != "" {
		return "misses " + w.Better.SAN[0] + ", which " + text
	}
	return ""
}
