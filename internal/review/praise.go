package review

import (
	"fmt"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/eco"
	"github.com/framchess/fram/internal/review/material"
)

// Praise names a move that deserves credit. It is empty for any other.
type Praise string

// The kinds of praise.
const (
	OnlyMove  Praise = "onlyMove"
	Sacrifice Praise = "sacrifice"
)

const (
	playableChances = 35 // a move that leaves fewer earns no praise
	soundChances    = 45 // nor does a sacrifice that leaves fewer
)

// Symbol returns "!", "!!" or "".
func (p Praise) Symbol() string { return map[Praise]string{OnlyMove: "!", Sacrifice: "!!"}[p] }

// Name returns the praise as the start of a sentence.
func (p Praise) Name() string {
	return map[Praise]string{OnlyMove: "Only move", Sacrifice: "Sacrifice"}[p]
}

// mayEarnPraise holds for the engine's own choice, unless anyone would find it.
func (t *trial) mayEarnPraise() bool {
	switch {
	case t.isForced() || t.before.best() != t.move || t.drop() >= inaccuracyLoss:
		return false
	case t.after.Eval.chances(t.mover) < playableChances || eco.InTheory(t.next):
		return false
	case t.offered() != chess.NoPieceType:
		return true
	}
	grabs := t.position.IsNoisy(t.move) && (t.isRecapture(t.move) || t.position.ExchangeAtLeast(t.move, 1))
	return !grabs && !t.position.InCheck() && !t.next.IsCheckmate()
}

// praise takes the score of the best other move.
func (t *trial) praise(rival Eval) Praise {
	chances := t.after.Eval.chances(t.mover)
	lead := chances - rival.chances(t.mover)
	_, mates := t.after.Eval.mates(t.mover)
	quickest := mates && t.before.Eval.centipawns(t.mover) > rival.centipawns(t.mover)
	switch {
	case t.offered() != chess.NoPieceType && chances >= soundChances && (lead >= inaccuracyLoss || quickest):
		return Sacrifice
	case lead >= blunderLoss:
		return OnlyMove
	}
	return ""
}

func (t *trial) offered() chess.PieceType { return offers(t.position, t.move) }

// offers returns the piece that a move puts where it can be won, with no capture to get it straight back.
func offers(p chess.Position, m chess.Move) chess.PieceType {
	piece := p.PieceAt(m.From()).Type()
	if piece == chess.Pawn || p.IsCastling(m) || p.ExchangeAtLeast(m, -chess.Pawn.Value()) {
		return chess.NoPieceType
	}
	given := material.Worth(piece) - material.Worth(p.Captured(m))
	p.Make(m)
	for reply := range p.Moves() {
		if reply.To() != m.To() {
			continue
		}
		accepted := p
		accepted.Make(reply)
		if _, regained := material.BestCapture(&accepted); given-regained >= pieceWorth {
			return piece
		}
	}
	return chess.NoPieceType
}

// merit completes a sentence that starts with the move.
func (t *trial) merit(praise Praise, rival *finding) string {
	_, mates := t.after.Eval.mates(t.mover)
	standing := standingOf(t.after.Eval.chances(t.mover))
	switch {
	case praise == Sacrifice && mates:
		return fmt.Sprintf("offers the %v to force mate", t.offered())
	case praise == Sacrifice:
		return fmt.Sprintf("offers the %v, soundly, for %s position", t.offered(), standings[standing])
	case praise == OnlyMove:
		return fmt.Sprintf("keeps %s position, where the next best, %s, leaves %s one",
			standings[standing], t.position.SAN(rival.best()), standings[standingOf(rival.Eval.chances(t.mover))])
	}
	return ""
}
