package search

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/classic"
	"github.com/framchess/fram/internal/eval/endgame"
	"github.com/framchess/fram/internal/eval/nnue"
)

// evaluator is one thread's static evaluation: the network if there is one, else the classic terms.
type evaluator struct {
	neural  *nnue.Evaluator
	classic *classic.Evaluator
}

func (e *evaluator) resetEvaluator(network *nnue.Network, root *chess.Position) {
	if network == nil {
		e.neural = nil
		if e.classic == nil {
			e.classic = classic.New()
		}
		return
	}
	if e.neural == nil || e.neural.Network() != network {
		e.neural = nnue.NewEvaluator(network, nnue.Fastest())
	}
	e.neural.Reset(root)
}

// evaluate returns the raw score, which depends on the position alone and so can be stored.
func (e *evaluator) evaluate(p *chess.Position) int {
	score, known := endgame.Known(p)
	switch {
	case known:
	case e.neural != nil:
		score = e.neural.Evaluate(p) + tempo
	default:
		score = e.classic.Evaluate(p)
	}
	return clamp(score, -maxEval, maxEval)
}

// evaluateLazy is like evaluate, but may give a rough score that lies far outside the window.
func (e *evaluator) evaluateLazy(p *chess.Position, alpha, beta int) (score int, full bool) {
	if e.neural != nil || endgame.IsFew(p) {
		return e.evaluate(p), true
	}
	score, full = e.classic.EvaluateLazy(p, alpha, beta)
	return clamp(score, -maxEval, maxEval), full
}

// adjust fades a raw score as the 50-move rule nears, adds what the search has learnt of its errors, and
// shrinks a lead that cannot win.
func (w *worker) adjust(raw, ply int) (eval, correction int) {
	p := &w.at(ply).pos
	raw = raw * (fadePlies - min(p.HalfmoveClock(), 100)) / fadePlies
	if endgame.IsFew(p) {
		return raw, 0
	}
	if w.uses(CorrectionHistory) {
		correction = w.correction(ply)
	}
	return clamp(endgame.Temper(p, raw+correction), -maxEval, maxEval), correction
}

// drawScore is a draw for the side to move at ply.
func (w *worker) drawScore(ply int) int { return w.Contempt * (2*(ply&1) - 1) }
