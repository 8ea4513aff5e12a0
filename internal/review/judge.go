package review

import (
	"math"

	"github.com/framchess/fram/chess"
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

func judge(loss float64) Judgement {
	switch {
	case loss >= blunderLoss:
		return Blunder
	case loss >= mistakeLoss:
		return Mistake
	case loss >= inaccuracyLoss:
		return Inaccuracy
	}
	return ""
}

// Symbol returns "?!", "?", "??" or "".
func (j Judgement) Symbol() string {
	return map[Judgement]string{Inaccuracy: "?!", Mistake: "?", Blunder: "??"}[j]
}

// accuracy halves with every 15 points lost.
func accuracy(loss float64) float64 { return round(100 * math.Exp2(-loss/15)) }

// judge takes the game up to and with the move, and the engine's lines before and after it.
func (m *Move) judge(history *chess.Game, better, reply []chess.Move) {
	mover := m.Position.Turn()
	if len(better) > 0 {
		m.Best = better[0]
	}
	if !m.Forced && len(better) > 0 && m.Best != m.Move {
		m.Loss = round(max(0, m.Before.chances(mover)-m.After.chances(mover)))
		m.Judgement = judge(m.Loss)
		if m.Judgement == "" && missesMate(m.Before, m.After, mover) {
			m.Judgement = Inaccuracy
		}
	}
	m.Accuracy = accuracy(m.Loss)
	if m.Judgement != "" {
		m.explain(history, better, reply)
	}
}
