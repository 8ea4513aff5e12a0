package search

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/classic"
)

// evaluator is one thread's static evaluation.
type evaluator struct {
	classic *classic.Evaluator
}

func (e *evaluator) resetEvaluator(*Config, *chess.Position) {
	if e.classic == nil {
		e.classic = classic.New()
	}
}

func (e *evaluator) pushMove(*chess.Position, chess.Move) {}

func (e *evaluator) popMove() {}

// evaluate returns the raw score, which depends on the position alone and so can be stored.
func (e *evaluator) evaluate(p *chess.Position) int {
	return clamp(e.classic.Evaluate(p), -maxEval, maxEval)
}

// adjust fades a raw score as the 50-move rule nears, and adds what the search has learnt of its errors.
func (w *worker) adjust(raw, ply int) (eval, correction int) {
	raw = raw * (256 - min(w.at(ply).pos.HalfmoveClock(), 100)) / 256
	if w.uses(CorrectionHistory) {
		correction = w.correction(ply)
	}
	return clamp(raw+correction, -maxEval, maxEval), correction
}

// drawScore is a draw for the side to move at ply.
func (w *worker) drawScore(ply int) int { return w.Contempt * (2*(ply&1) - 1) }

// evaluateLazy is like evaluate, but may give a rough score that lies far outside the window.
func (e *evaluator) evaluateLazy(p *chess.Position, alpha, beta int) (score int, full bool) {
	score, full = e.classic.EvaluateLazy(p, alpha, beta)
	return clamp(score, -maxEval, maxEval), full
}
