package review

import (
	"math"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/eco"
	"github.com/framchess/fram/internal/review/tactic"
)

// Judgement names a bad move. It is empty for any other.
type Judgement string

// The judgements.
const (
	Inaccuracy Judgement = "inaccuracy"
	Mistake    Judgement = "mistake"
	Blunder    Judgement = "blunder"
)

// The least loss of winning chances that earns each judgement.
const (
	inaccuracyLoss = 5
	mistakeLoss    = 10
	blunderLoss    = 20
)

const (
	lopsidedLoss = 7   // on the wide curve, earns an inaccuracy
	suspectShare = 0.8 // of a loss that would be marked, earns a second look
	wonChances   = 85
	shortMate    = 3 // allowing or missing one this short is marked, however the game stands
)

// Symbol returns "?!", "?", "??" or "".
func (j Judgement) Symbol() string {
	return map[Judgement]string{Inaccuracy: "?!", Mistake: "?", Blunder: "??"}[j]
}

func gravest(judgements ...Judgement) Judgement {
	for _, j := range [...]Judgement{Blunder, Mistake, Inaccuracy} {
		if slices.Contains(judgements, j) {
			return j
		}
	}
	return ""
}

// accuracy halves with every 15 points lost.
func accuracy(loss float64) float64 { return round(100 * math.Exp2(-loss/15)) }

// verdict judges the move at a ply. It is the one standard for a review and for a second try.
func (r *record) verdict(ply int) Move {
	t, rival := r.trial(ply), r.found[ply].Rival
	if rival != nil && t.isOwnChoiceRefuted() && rival.Eval.centipawns(t.mover) > t.after.Eval.centipawns(t.mover) {
		t.before = finding{Eval: rival.Eval, Line: rival.Line, End: rival.End, Drafts: rival.Drafts, Threat: t.before.Threat}
	}
	m := Move{
		Ply:      ply + 1,
		Number:   t.position.FullmoveNumber(),
		Color:    t.mover.String(),
		Position: t.position,
		Move:     t.move,
		SAN:      t.position.SAN(t.move),
		Before:   t.before.Eval,
		After:    t.after.Eval,
		Best:     t.before.best(),
		Forced:   t.isForced(),
		Theory:   eco.InTheory(t.next),
		Phase:    PhaseOf(&t.position),
	}
	if !m.Forced && m.Best != chess.NoMove && m.Best != m.Move {
		m.Loss = round(max(0, t.drop()))
		t.judge(&m)
	}
	m.Accuracy = accuracy(m.Loss)
	if moves, mated := m.After.mates(t.mover.Other()); mated && moves <= shortMate && m.Judgement == "" {
		m.Tactics = t.allowed(claims{}) // no move would have helped, but the pattern is worth knowing
		m.Motifs = tactic.Motifs(m.Tactics)
	}
	if m.Judgement == "" && rival != nil && t.mayEarnPraise() {
		m.Praise = t.praise(rival.Eval)
		m.Merit = t.merit(m.Praise, rival)
	}
	return m
}

func (t *trial) judge(m *Move) {
	mate := t.judgeMate()
	if mate == "" && m.Loss < t.theoryAllowance() {
		return
	}
	c := t.claims()
	m.Judgement = gravest(t.judgeLoss(m.Loss), mate, t.judgeMaterial(c))
	if m.Judgement != "" {
		t.explain(m, c)
	}
}

func (t *trial) judgeLoss(loss float64) Judgement {
	switch {
	case loss >= blunderLoss:
		return Blunder
	case loss >= mistakeLoss:
		return Mistake
	case loss >= inaccuracyLoss:
		return Inaccuracy
	case t.wideDrop() >= lopsidedLoss && !t.isTechnique():
		return Inaccuracy
	}
	return ""
}

// judgeMate marks a short mate that is allowed or missed.
func (t *trial) judgeMate() Judgement {
	against, mated := t.after.Eval.mates(t.mover.Other())
	wasAgainst, wasMated := t.before.Eval.mates(t.mover.Other())
	had, hadMate := t.before.Eval.mates(t.mover)
	_, hasMate := t.after.Eval.mates(t.mover)
	switch {
	case mated && wasMated && against <= shortMate && against < wasAgainst:
		return Inaccuracy
	case mated && !wasMated && against == 1:
		return Blunder
	case mated && !wasMated && against <= shortMate:
		return Mistake
	case hadMate && had == 1 && !t.next.IsCheckmate(), hadMate && had <= shortMate && !hasMate:
		return Inaccuracy
	}
	return ""
}

// judgeMaterial gives a loss the word that fits it, even where it hardly changes the result.
func (t *trial) judgeMaterial(c claims) Judgement {
	_, wasMated := t.before.Eval.mates(t.mover.Other())
	rook := chess.Rook.Value() / chess.Pawn.Value()
	switch {
	case wasMated || t.isTechnique():
		return ""
	case c.loses.Net >= rook && c.loses.Largest() == chess.Queen:
		return Blunder
	case max(c.gap, c.loss()) >= rook && t.dropsQueen(): // a line that ends in mid-exchange hides the gap
		return Blunder
	case c.loses.Net >= pieceWorth && c.loses.Largest() > chess.Pawn, c.misses.Net >= rook:
		return Mistake
	case c.misses.Net > pieceWorth, c.sparesQueen() && t.wideDrop() > 0:
		return Inaccuracy
	}
	return ""
}

// dropsQueen holds if a lesser piece takes the queen early in the refutation, even if play goes on too
// long to say what that comes to. If the other queen falls too, it is a trade.
func (t *trial) dropsQueen() bool {
	p, line := t.position, t.played()
	dropped := false
	for i, m := range line[:min(len(line), pawnClaimPlies+2)] {
		if p.Captured(m) == chess.Queen {
			if i%2 == 0 {
				return false
			}
			dropped = dropped || p.PieceAt(m.From()).Type() < chess.Queen
		}
		p.Make(m)
	}
	return dropped && t.wideDrop() > 0
}

// isTechnique holds for a winner's move that forces a quick mate, or takes the opponent's last piece.
func (t *trial) isTechnique() bool {
	if moves, mates := t.after.Eval.mates(t.mover); mates && moves <= statedMate {
		return true
	}
	pieces := t.next.Side(t.mover.Other()) &^ t.next.ByType(chess.Pawn)
	return t.after.Eval.chances(t.mover) >= wonChances && t.position.Captured(t.move) > chess.Pawn && !pieces.Many()
}
