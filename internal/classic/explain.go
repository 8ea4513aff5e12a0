package classic

import "github.com/framchess/fram/chess"

// Term is one line of an explanation.
type Term struct {
	Name  string
	Sides [2]Pair // what each side earns; zero for a term that adjusts the whole sum
	Net   int     // the effect on the score, from White's side
}

// Pair is a middlegame and an endgame value.
type Pair int64

// Middle returns the middlegame value.
func (p Pair) Middle() int { return int(int32(p)) }

// End returns the endgame value.
func (p Pair) End() int { return int((p + 1<<31) >> 32) }

// MaxPhase is the phase of a full board.
const MaxPhase = 24

// Explain returns the terms, whose Net values add up to the score from White's side, and the phase.
func Explain(p *chess.Position) (terms []Term, phase int) {
	return []Term{{Name: "Placeholder", Net: New().Evaluate(p) * (1 - 2*int(p.Turn()))}}, MaxPhase
}
