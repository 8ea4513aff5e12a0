package tactic

import (
	"fmt"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review/material"
)

// Threat returns what a move newly threatens, such as "threatens Qxf7#", or "". It claims no gain: the
// opponent may have an answer.
func Threat(p chess.Position, m chess.Move) string {
	next := p
	next.Make(m)
	again, err := next.Pass()
	if err != nil {
		return ""
	}
	if mate := MateInOne(again); mate != chess.NoMove {
		return "threatens " + again.SAN(mate)
	}
	if !next.Side(p.Turn()).Has(m.To()) || p.IsCapture(m) && next.IsAttacked(next.Turn(), m.To()) {
		return "" // castling, or the middle of an exchange
	}
	for _, pin := range pins(&next, p.Turn()) {
		if pin.slider == m.To() && !isPawn(&next, pin.pinned) {
			return fmt.Sprintf("pins %s to %s", material.Name(&next, pin.pinned), material.Name(&next, pin.shielded))
		}
	}
	capture, gain := material.BestCapture(&again)
	if gain > 1 && again.Captured(capture) > chess.Pawn && !slices.Contains(p.LegalMoves(), capture) && !isEnPrise(&p, capture.To()) {
		return "gains time by attacking " + material.Name(&next, capture.To())
	}
	return ""
}
