package search

import (
	"math"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search/hashtable"
)

// mayExtend keeps extensions from making a line endless.
func (w *worker) mayExtend(n *node) bool { return n.ply < 2*w.rootDepth }

// extendSingular searches the hash move deeper when every other move falls well short of it. If
// another one beats beta as well, the node is settled.
func (w *worker) extendSingular(n *node, m chess.Move) (extension, score int, settled bool) {
	if m != n.hashMove || !w.uses(SingularExtension) || !w.mayExtend(n) {
		return 0, 0, false
	}

	// Near the horizon the test is too dear. A move that cut off from a bad position is likely the only one.
	f := w.at(n.ply)
	if n.depth < singularDepth {
		rescues := n.cut && !n.inCheck && n.entry.Bound() == hashtable.Lower && f.eval <= n.alpha-shallowSingularMargin
		return one(rescues && w.uses(ShallowSingular)), 0, false
	}

	// It needs a trustworthy score that the hash move is known to reach.
	if n.entry.Bound()&hashtable.Lower == 0 || n.entry.Depth() < n.depth-3 || isDecisive(n.hashScore) {
		return 0, 0, false
	}

	// Search the node without the move, at half the depth, against a little less than that score.
	beta := n.hashScore - n.depth*singularMargin*(1+one(n.wasPV && !n.pv))/16
	f.excluded = m
	score = w.search(n.ply, (n.depth-1)/2, beta-1, beta, n.cut)
	f.excluded = chess.NoMove

	switch {
	case score < beta:
		// Singular: the node hangs on this move, the more so the wider the gap.
		extension = 1
		if w.uses(DoubleExtension) && score < beta-doubleMargin-doubleMarginPV*one(n.pv) {
			extension = 2 + one(!n.pv && score < beta-tripleMargin && !f.pos.IsNoisy(m))
		}
	case n.inCheck && w.uses(ThreatCaution):
		// At half the depth every flight from a king hunt looks safe.
	case w.uses(MultiCut) && !n.pv && score >= n.beta && !isDecisive(score):
		// Multi-cut: of two moves that seem to cut off, one will.
		return 0, score, true
	case w.uses(NegativeExtension) && (n.hashScore >= n.beta || n.cut):
		// Negative extension: another move is about as good, so this one matters less.
		extension = -2
	}
	return extension, 0, false
}

// extendsCheck reports whether the move just played is a check that needs more than the depth it has.
func (w *worker) extendsCheck(n *node, depth, extension int) bool {
	if !w.at(n.ply+1).pos.InCheck() || !w.mayExtend(n) {
		return false
	}

	// Quiescence would try only one answer.
	if depth == 0 {
		return w.uses(HorizonCheck)
	}

	// A run of checks after a sacrifice must be followed to its end.
	return w.uses(KingHunt) && extension == 0 && n.count <= 3 && w.at(n.ply-1).pos.InCheck() &&
		w.at(n.ply).eval < n.alpha-kingHuntDeficit
}

// isKnownLine reports whether an earlier search has gone on from the leaf at ply. Quiescence would forget what it found.
func (w *worker) isKnownLine(ply int) bool {
	entry := w.table.Probe(w.at(ply).key)
	return ply < w.rootDepth+2 && entry.Move() != chess.NoMove && entry.Depth() > 0
}

// logarithms[n] is 32 ln n. No entry lies near a rounding boundary, so all machines agree.
var logarithms = func() (t [256]int32) {
	for n := 1; n < len(t); n++ {
		t[n] = int32(math.Round(32 * math.Log(float64(n))))
	}
	return t
}()

// baseReduction grows with both the depth and the move's number, in 1024ths of a ply.
func baseReduction(depth, count int) int {
	return reductionBase + int(logarithms[uint8(depth)]*logarithms[uint8(min(count, 255))])*reductionScale>>10
}

// reducedDepth returns how deep to try a late move first. The move has been played.
func (w *worker) reducedDepth(n *node, m chess.Move, depth int) int {
	if n.depth < 2 || n.count <= 1+one(n.ply == 0) {
		return depth
	}
	if !w.uses(HistoryReductions) {
		return depth - w.classicReduction(n, m, depth)
	}
	f, child := w.at(n.ply), w.at(n.ply+1)
	r := baseReduction(n.depth, n.count)

	// Reduce less where the node matters or the evaluation is unreliable.
	r += reductionNotPV*one(!n.pv) - reductionWasPV*one(n.wasPV)
	r -= reductionRoot*one(n.ply == 0) + reductionCorrection*abs(n.correction) + w.decided(n)*reductionDecided/256
	r -= int(*w.doubt(n.ply))
	if n.wasPV && n.entry.Bound() != 0 {
		r += reductionLowEntry * one(n.hashScore <= n.alpha)
		r -= reductionDeepEntry * one(n.entry.Depth() >= n.depth)
	}

	// Reduce more where a late move is unlikely to be the best.
	r += reductionCutNode * one(n.cut)
	r += reductionNotImproving * one(!n.improving)
	r += reductionCutoffs * one(child.cutoffs > 2)
	r += reductionAlphaRaised * one(n.bestMove != chess.NoMove)

	// Reduce less a move that is forcing, or has done well before.
	r -= reductionCheck*one(child.pos.InCheck()) + reductionEvasion*one(n.inCheck)
	history := w.moveHistory(n.ply, m, f.noisy)
	if f.noisy {
		r -= reductionNoisy + history/noisyHistoryDivisor
	} else {
		r += reductionNoisyHash * one(noisyOrNone(&f.pos, n.hashMove) != chess.NoMove)
		r -= reductionKiller*one(m == f.killer) + history/quietHistoryDivisor
		r -= reductionThreat * one(w.uses(ThreatCaution) && attacksDearer(&f.pos, m))
		r += reductionKing * one(m.From() == f.pos.King(f.pos.Turn()) && !n.inCheck && f.pos.ByType(chess.Queen) != 0)

		// A move that is due far more than all its depth is left to quiescence.
		if !n.pv && r >= 1024*(depth+2) {
			return 0
		}
	}
	return min(max(depth-r/1024, 1), depth)
}

// reviseReduction second-guesses the parent's reduction now that its move's effect can be seen. gain
// is how much that move helped the side now to move.
func (w *worker) reviseReduction(n *node, reduction, gain int) {
	if reduction >= 3 && gain < 0 {
		n.depth++
	} else if reduction >= 2 && n.depth >= 2 && gain > hindsightMargin {
		n.depth--
	}
}
