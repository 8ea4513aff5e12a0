// Package classic is the hand-written evaluation.
package classic

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// Evaluator scores positions for one thread.
type Evaluator struct{}

// New returns an Evaluator.
func New() *Evaluator { return &Evaluator{} }

var (
	middleValue = [8]int{0, 130, 520, 550, 750, 1550}
	endValue    = [8]int{0, 190, 520, 560, 950, 1750}
	phaseWeight = [8]int{0, 0, 1, 1, 2, 4}
	mobility    = [8]int{0, 0, 8, 8, 5, 3}
	passer      = [8]int{0, 10, 15, 30, 70, 140, 230}
)

// Evaluate returns the score for the side to move, on the scale where sigmoid(score/400) is the
// expected result.
func (e *Evaluator) Evaluate(p *chess.Position) int {
	var middle, end, phase int
	for _, c := range [2]chess.Color{p.Turn().Other(), p.Turn()} {
		middle, end = -middle, -end
		safe, zone := ^(p.Side(c) | p.PawnAttacks(c.Other())), attack.King(p.King(c.Other()))
		pressure := 0
		for b := p.Side(c); b != 0; b = b.Rest() {
			s := b.First()
			t, file, rank := p.PieceAt(s).Type(), min(s.File(), 7-s.File()), c.Relative(s).Rank()
			centre := file + min(rank, 7-rank)
			middle, end, phase = middle+middleValue[t], end+endValue[t], phase+phaseWeight[t]
			switch t {
			case chess.Pawn:
				middle += file * min(rank, 3) * 3
				lanes := bitboard.FileOf(s) | bitboard.FileOf(s).East() | bitboard.FileOf(s).West()
				ahead := bitboard.Full << (8*rank + 8)
				if c == chess.Black {
					ahead = ahead.FlipRanks()
				}
				if lanes&ahead&p.Pieces(c.Other(), chess.Pawn) == 0 {
					middle, end = middle+passer[rank]/2, end+passer[rank]
				}
			case chess.King:
				middle += 20*(attack.King(s)&p.Pieces(c, chess.Pawn)).Count() - 25*max(file, 1) - 40*rank
				end += 16 * centre
			default:
				reach := p.PieceAt(s).Attacks(s, p.Occupied())
				bonus := mobility[t] * ((reach & safe).Count() + centre)
				middle, end, pressure = middle+bonus, end+bonus, pressure+(reach&zone).Count()
			}
		}
		middle += 4 * pressure * pressure
	}
	phase = min(phase, 24)
	return (middle*phase+end*(24-phase))/24 + 25
}

// EvaluateLazy may stop early, with a rough score, when that lies far outside the window. It reports
// whether the score is the full one.
func (e *Evaluator) EvaluateLazy(p *chess.Position, _, _ int) (score int, full bool) {
	return e.Evaluate(p), true
}
