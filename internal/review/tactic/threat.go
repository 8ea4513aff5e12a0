package tactic

import (
	"fmt"
	"slices"

	"github.com/framchess/fram/bitboard"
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
	if slices.Contains(QueenTraps(p), m) {
		return "traps " + material.Name(&next, next.Pieces(next.Turn(), chess.Queen).First())
	}
	for _, pin := range pins(&next, p.Turn()) {
		if pin.slider == m.To() && !isPawn(&next, pin.pinned) {
			return fmt.Sprintf("pins %s to %s", material.Name(&next, pin.pinned), material.Name(&next, pin.shielded))
		}
	}
	if best, gain := material.BestCapture(&again); gain > 1 && best.From() == m.To() && best.Promotion() != chess.NoPieceType {
		return "threatens to promote"
	}
	pieces := newTargets(&p, &again) &^ next.ByType(chess.Pawn)
	switch forked := pieces & attacks(&next, m.To()); {
	case forked.Many() && !isEnPrise(&next, m.To()):
		return "forks " + nameAll(&next, forked)
	case pieces != 0:
		return "attacks " + nameAll(&next, pieces)
	}
	return ""
}

// PawnThreat is like Threat for a move that newly threatens to take a pawn.
func PawnThreat(p chess.Position, m chess.Move) string {
	next := p
	next.Make(m)
	again, err := next.Pass()
	if err != nil || p.IsCapture(m) {
		return ""
	}
	pawns := newTargets(&p, &again) & next.ByType(chess.Pawn)
	if pawns == 0 {
		return ""
	}
	return "goes after " + material.Name(&next, pawns.First())
}

// newTargets returns what the side to move could take with gain in now, and could not in before.
func newTargets(before, now *chess.Position) bitboard.Set { return targets(now) &^ targets(before) }

// targets leaves out a piece that faces its like: that is the offer of a trade.
func targets(p *chess.Position) (squares bitboard.Set) {
	for m := range p.Moves() {
		if p.IsCapture(m) && !p.IsEnPassant(m) && p.ExchangeAtLeast(m, chess.Pawn.Value()) && p.Captured(m) != p.PieceAt(m.From()).Type() {
			squares |= m.To().Set()
		}
	}
	return squares
}
