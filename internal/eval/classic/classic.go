// Package classic is the hand-written evaluation.
//
// It is written once, generic in a mode. The compiler makes one copy for the search, with no trace of
// tracing in it, and one that logs every weight it uses, for the tuner and for explanations. No branch
// may depend on a weight, so that a log holds for any weights.
package classic

import (
	"math"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/endgame"
)

// The constants of the steps that are not linear, which the tuner differentiates.
const (
	DangerSlope     = 8    // danger d is worth d/DangerSlope,
	DangerCurve     = 1024 // and d*d/DangerCurve more if it is positive
	InitiativeRange = 256  // initiative counts in full for a lead of this much, and less below it
	ScaleOne        = 256
	MaxScale        = 2 * ScaleOne
)

const (
	// A score grows slowly above crushing, and stays below that for a bare king.
	crushing   = 4400
	maxScore   = 5999
	lazyMargin = 800
)

// Evaluator scores positions for one thread.
type Evaluator struct {
	board     board[silent]
	pawns     [1 << 13]pawnEntry
	materials [1 << 10]materialEntry
}

// New returns an Evaluator.
func New() *Evaluator { return new(Evaluator) }

// Evaluate returns the score for the side to move, on the scale where sigmoid(score/400) is the
// expected result.
func (e *Evaluator) Evaluate(p *chess.Position) int {
	score, _ := e.EvaluateLazy(p, math.MinInt, math.MaxInt)
	return score
}

// EvaluateLazy may stop early, with a rough score, when that lies far outside the window. It reports
// whether the score is the full one.
func (e *Evaluator) EvaluateLazy(p *chess.Position, alpha, beta int) (score int, full bool) {
	if score, ok := endgame.BareKing(p); ok {
		return score, true
	}
	b := &e.board
	b.load(p)
	sum := b.basics(p, e.material(p), e.pawnStructure(p))
	outside := func(score int) bool { return score-lazyMargin >= beta || score+lazyMargin <= alpha }
	// The plain lead is tried first only because it is cheaper than the rough score.
	if outside(sum.taper(b.phase)*(1-2*int(p.Turn()))) && b.isOrdinary() {
		if rough := b.score(p, sum); outside(rough) {
			return rough, false
		}
	}
	return b.score(p, sum+b.activity(p)), true
}

// board is the working state of one evaluation.
type board[M mode] struct {
	sides [2]side[M]
	phase int
}

func (b *board[M]) load(p *chess.Position) {
	b.sides[chess.White].load(p, chess.White)
	b.sides[chess.Black].load(p, chess.Black)
}

// basics returns White's lead in the terms that need no attacks.
func (b *board[M]) basics(p *chess.Position, material *materialEntry, pawns *pawnEntry) Pair {
	white, black := &b.sides[chess.White], &b.sides[chess.Black]
	b.phase = int(material.phase)
	white.material, black.material = material.sides[0], material.sides[1]
	white.passed, black.passed = pawns.passed&white.pawns, pawns.passed&black.pawns
	white.danger, black.danger = pawns.danger[0], pawns.danger[1]
	return material.score + pawns.score + white.placement(black, p) - black.placement(white, p)
}

// score turns White's lead into the score for the side to move.
func (b *board[M]) score(p *chess.Position, sum Pair) int {
	us, them := &b.sides[p.Turn()], &b.sides[p.Turn().Other()]
	lead := sum.taper(b.phase) * (1 - 2*int(p.Turn()))
	if lead < 0 {
		return -them.prospects(us, p, -lead, b.phase)
	}
	return us.prospects(them, p, lead, b.phase)
}

// isOrdinary reports whether the basics are a fair guide: the position is not a late ending, and no
// pawn is about to queen.
func (b *board[M]) isOrdinary() bool {
	white, black := &b.sides[chess.White], &b.sides[chess.Black]
	return b.phase >= 6 && white.pawns.Many() && black.pawns.Many() &&
		(white.passed|black.passed.FlipRanks())&farRanks == 0
}

// activity returns White's lead in the terms that need attacks.
func (b *board[M]) activity(p *chess.Position) Pair {
	white, black := &b.sides[chess.White], &b.sides[chess.Black]
	white.startAttacks(p)
	black.startAttacks(p)
	sum := white.pieces(black, p) - black.pieces(white, p)
	white.finishAttacks(black)
	black.finishAttacks(white)
	return sum + white.play(black, p) - black.play(white, p)
}

// play scores what needs the attacks of both sides.
func (us *side[M]) play(them *side[M], p *chess.Position) Pair {
	sum := us.safeMoves(them) + us.threats(them, p) + us.pins(them, p) + us.control(them) + us.passers(them, p)
	return sum + dangerScore(us.danger+us.kingAttack(them, p))
}

func clamp(n, low, high int) int { return min(max(n, low), high) }

// one returns 1 for true, which lets a condition be a count or an index without a branch.
func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
