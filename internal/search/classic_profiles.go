package search

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// This file holds the rules that only the RedQueen and Amundsen profiles use.

const classicExtensions = CheckExtension | RecaptureExtension | PassedPawnExtension |
	SeventhRankExtension | MateThreatExtension

// isForcing reports whether the move just played earns one more ply.
func (w *worker) isForcing(n *node, m chess.Move) bool {
	if n.ply >= 2*w.rootDepth {
		return false
	}
	p, parent := &w.at(n.ply).pos, w.at(n.ply-1)
	pawn := p.PieceAt(m.From()).Type() == chess.Pawn
	rank := p.Turn().Relative(m.To()).Rank()
	switch {
	case w.uses(MateThreatExtension) && n.mateThreat:
		return true
	case w.uses(CheckExtension) && w.at(n.ply+1).pos.InCheck(),
		w.uses(SeventhRankExtension) && pawn && rank == 6,
		w.uses(PassedPawnExtension) && n.pv && pawn && rank >= 5 && isPassed(p, m.To()),
		w.uses(RecaptureExtension) && n.pv && parent.noisy && parent.move.To() == m.To():
		return p.ExchangeAtLeast(m, 0)
	}
	return false
}

// isPassed reports whether no enemy pawn could stop a pawn of the mover's on s.
func isPassed(p *chess.Position, s chess.Square) bool {
	enemy := p.Pieces(p.Turn().Other(), chess.Pawn)
	if p.Turn() == chess.Black {
		enemy, s = enemy.FlipRanks(), s.FlipRank()
	}
	ahead := (bitboard.FileA &^ bitboard.Rank1) << s
	return enemy&(ahead|ahead.East()|ahead.West()) == 0
}

// adaptiveReduction is Heinz's rule for the null move: three plies far from the horizon and two near
// it, where "near" reaches further when few pieces are left.
func adaptiveReduction(p *chess.Position, depth int) int {
	pieces := p.Occupied() &^ (p.ByType(chess.Pawn) | p.ByType(chess.King))
	few := max((pieces&p.Side(chess.White)).Count(), (pieces&p.Side(chess.Black)).Count()) < 3
	return 2 + one(depth > 6+2*one(few))
}

// limitedRazor is limited razoring: three plies from the horizon and a queen short, search only two.
func (w *worker) limitedRazor(n *node) {
	if f := w.at(n.ply); n.depth == 3 && f.eval+limitedRazorMargin <= n.alpha && !n.mateThreat {
		n.depth--
	}
}

// isFutile reports whether m cannot reach alpha so near the horizon, even with a margin.
func (w *worker) isFutile(n *node, m chess.Move) bool {
	var margin int
	switch {
	case n.pv || n.inCheck || n.mateThreat || m.Promotion() != chess.NoPieceType:
		return false
	case n.depth == 2 && w.uses(ExtendedFutility):
		margin = extendedFutilityMargin
	case n.depth == 1 && w.uses(Futility):
		margin = frontierMargin
	default:
		return false
	}
	f := w.at(n.ply)
	hope := f.eval + margin + 2*f.pos.Captured(m).Value()
	if hope > n.alpha || givesCheck(&f.pos, m) {
		return false
	}
	n.best = max(n.best, hope)
	return true
}

// classicReduction returns the plies to take off a late quiet move, which has been played.
func (w *worker) classicReduction(n *node, m chess.Move, depth int) int {
	f := w.at(n.ply)
	if n.depth < 3 || n.count < 4 || depth >= n.depth {
		return 0
	}
	if f.noisy || m == f.killer || n.inCheck || w.at(n.ply+1).pos.InCheck() {
		return 0
	}
	r := baseReduction(n.depth, n.count)
	switch {
	case w.uses(PVReductions) && n.pv:
		r = r * 2 / 3
	case w.uses(NonPVReductions) && !n.pv:
		r += 512
	case w.uses(LateMoveReductions):
		r -= 1024 * one(n.pv)
	default:
		return 0
	}
	return clamp(r/1024, 0, depth-1)
}
