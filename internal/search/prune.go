package search

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search/hashtable"
)

// crushing is the lead beyond which margins of a few pawns mean nothing, and mates must be looked for.
const crushing = 2000

// pruneNode tries to settle a node off the principal variation without searching all its moves.
func (w *worker) pruneNode(n *node) (score int, pruned bool) {
	if isDecisive(n.beta) || n.ply == w.verifying {
		return 0, false
	}

	// Reverse futility: so far ahead that the opponent will not catch up in the depth left.
	if w.uses(ReverseFutility) && !n.wasPV && n.depth <= reverseFutilityDepth && !isDecisive(n.guess) &&
		(n.beta > -crushing || n.depth <= 2) {
		if n.guess > n.beta && n.guess-w.safeLead(n) >= n.beta { // the first test spares most calls
			return soften(n.guess, n.beta, 1), true
		}
	}

	// Razoring: so far behind that only a capture could help.
	if w.worthRazoring(n) {
		if score := w.quiesce(n.ply, n.alpha, n.beta); score <= n.alpha {
			return score, true
		}
	}

	// Null move: so far ahead that even passing holds.
	if score, ok := w.nullMove(n); ok {
		return score, true
	}

	// ProbCut: a capture that wins by a wide margin in a shallow search will win in a deep one.
	if w.uses(ProbCut) && n.depth >= probCutDepth {
		return w.probCut(n)
	}

	// Limited razoring: a hopeless node gets less depth.
	if w.uses(LimitedRazoring) {
		w.limitedRazor(n)
	}
	return 0, false
}

// safeLead is how far above beta the mover must stand for the rest of the depth not to matter.
func (w *worker) safeLead(n *node) int {
	f, parent := w.at(n.ply), w.at(n.ply-1)
	margin := (reverseFutilityMargin + reverseFutilityGrowth*n.depth + w.decided(n)*reverseFutilityDecided/256) * n.depth
	margin += min(abs(f.eval), 600) * reverseFutilityLead * n.depth / 256
	margin += abs(n.correction)*correctionMargin/32 - reverseFutilityImproving*one(n.improving)

	// A lead is safer if the last move added to it, and less safe with a piece under attack.
	margin -= reverseFutilityWorsening * one(parent.eval != noScore && parent.eval+f.eval > 0)
	margin += reverseFutilityThreat * one(w.uses(ThreatCaution) && f.isHarassed())
	if w.uses(ThreatCaution) && f.isBesieged() {
		margin *= 2
	}
	return max(margin, 20)
}

// decided runs from 0 to 256 as the game becomes one-sided. The evaluation is coarse there, and the best move
// is often a sacrifice, so width is worth more than depth.
func (w *worker) decided(n *node) int {
	if !w.uses(DecidedCaution) {
		return 0
	}
	return clamp((abs(n.alpha)-decidedScore)/2, 0, 256)
}

func (w *worker) worthRazoring(n *node) bool {
	if w.uses(QuiescenceRazoring) {
		margin := (razorMargin + razorGrowth*(n.depth-1)) * n.depth
		return n.depth <= razorDepth && n.guess+margin <= n.alpha && n.alpha < crushing && !w.isStorming(n)
	}
	margin := classicRazorMargin + 100*n.depth
	return w.uses(Razoring) && n.depth <= 3 && n.hashMove == chess.NoMove && n.guess+margin <= n.alpha
}

// isStorming reports whether the mover is after the king, and so may have a quiet mate for what it gave up.
func (w *worker) isStorming(n *node) bool {
	defender := w.at(n.ply - 1)
	return w.uses(ThreatCaution) && (defender.pos.InCheck() || defender.isBesieged())
}

// hasPieces reports whether the mover has more than king and pawns, which makes zugzwang unlikely.
func hasPieces(p *chess.Position) bool { return (p.Side(p.Turn()) &^ p.ByType(chess.Pawn)).Many() }

// nullMove lets the opponent move twice. If that does not help them, a real move will hold too.
func (w *worker) nullMove(n *node) (score int, pruned bool) {
	f := w.at(n.ply)
	if n.guess < n.beta || w.at(n.ply-1).move == chess.NoMove || n.ply < w.nullFrom || !hasPieces(&f.pos) {
		return 0, false
	}

	// The further ahead the mover is, the shallower a search will confirm it.
	var depth int
	switch {
	case w.uses(VerifiedNullMove) && n.depth >= 3 && f.eval >= n.beta+nullMargin-nullMarginPerDepth*n.depth:
		depth = n.depth - nullReduction - n.depth/nullDepthDivisor
		depth -= min((n.guess-n.beta)/nullEvalDivisor, 3) + one(n.improving)
		if w.uses(ThreatCaution) && f.isBesieged() {
			depth = max(depth+1, 1) // quiescence would not see a quiet mate
		}
	case w.uses(AdaptiveNullMove) && n.depth >= 2:
		depth = n.depth - 1 - adaptiveReduction(&f.pos, n.depth)
	default:
		return 0, false
	}

	w.play(n.ply, chess.NoMove)
	score = -w.search(n.ply+1, depth, -n.beta, -n.alpha, false)
	if score < n.beta {
		n.mateThreat = isLoss(score)
		return 0, false
	}
	if isWin(score) {
		score = n.beta // a mate found by passing proves nothing
	}
	if !w.uses(VerifiedNullMove) || n.depth < nullVerificationDepth && n.beta > -crushing || w.nullFrom > 0 {
		return score, true
	}

	// Far from the horizon, and for a side that is being crushed, a zugzwang is costly or likely,
	// so a search without null moves must agree.
	depth = max(depth, 2) // enough to see a move answered by a quiet mate
	w.verifying, w.nullFrom = n.ply, n.ply+1+3*depth/4
	verified := w.search(n.ply, depth, n.alpha, n.beta, false) >= n.beta
	w.verifying, w.nullFrom = 0, 0
	return score, verified
}

// probCut trusts a capture that beats beta by a wide margin in a much shallower search.
func (w *worker) probCut(n *node) (score int, pruned bool) {
	f := w.at(n.ply)
	beta, depth := n.beta+probCutMargin-probCutImproving*one(n.improving), n.depth-4

	// The table may hold the outcome of such a search already, for better or worse.
	if n.entry.Bound()&hashtable.Lower != 0 && n.entry.Depth() >= depth && n.hashScore >= n.beta+tableProbCutMargin {
		return soften(n.hashScore, n.beta, 1), true
	}
	if isDecisive(beta) || n.entry.Bound() != 0 && n.entry.Depth() > depth && n.hashScore < beta {
		return 0, false
	}

	// Try the captures that win enough material, in quiescence first because that is cheap.
	f.tried = 0
	p := &w.pickers[0][uint8(n.ply)]
	p.start(noisyOrNone(&f.pos, n.hashMove), chess.NoMove, true, false)
	for m := w.pick(p, n.ply); m != chess.NoMove; m = w.pick(p, n.ply) {
		if !f.pos.ExchangeAtLeast(m, (beta-f.eval)/2) { // a pawn is about two hundred score units
			continue
		}
		w.play(n.ply, m)
		score = -w.quiesce(n.ply+1, -beta, 1-beta)
		if score >= beta {
			score = -w.search(n.ply+1, depth, -beta, 1-beta, !n.cut)
		}
		w.takeBack(m)
		if w.aborted() {
			return 0, true
		}
		if score >= beta {
			entry := hashtable.NewEntry(m, scoreToTable(score, n.ply), n.rawEval, depth+1, hashtable.Lower, n.wasPV)
			w.table.Store(f.key, entry)
			return soften(score, n.beta+score-beta, 0), true
		}
	}
	return 0, false
}

func noisyOrNone(p *chess.Position, m chess.Move) chess.Move {
	if m != chess.NoMove && p.IsNoisy(m) {
		return m
	}
	return chess.NoMove
}

// pruneMove reports whether m is too unpromising to search. It may rule out all later quiet moves.
func (w *worker) pruneMove(n *node, p *picker, m chess.Move) bool {
	if w.uses(Futility | ExtendedFutility) {
		return w.isFutile(n, m)
	}
	f := w.at(n.ply)
	if !hasPieces(&f.pos) {
		return false // in a pawn ending any move may be the only one
	}

	// Late move pruning: after this many moves have failed, the quiet ones left will too.
	if w.uses(LateMovePruning) && n.count >= (lateMoveBase+lateMoveGrowth*n.depth*n.depth)/16>>one(!n.improving) {
		p.noisyOnly = true
	}

	// The margins go by the depth that the move would get after its reduction.
	noisy := f.pos.IsNoisy(m)
	history := w.moveHistory(n.ply, m, noisy)
	depth := n.depth - baseReduction(n.depth, n.count)/1024
	if noisy {
		return p.stage == pickBadNoisy && w.pruneBadCapture(n, m, depth, history)
	}

	if m == f.killer && n.depth > 1 {
		return false // it has just refuted a sibling
	}

	// The evaluation and the histories say little about a check or a threat, so only its cost counts against it.
	if givesCheck(&f.pos, m) {
		return w.uses(ExchangePruning) && !f.pos.ExchangeAtLeast(m, -checkExchange*n.depth)
	}
	if w.uses(ThreatCaution) && attacksDearer(&f.pos, m) {
		return w.uses(ExchangePruning) && !f.pos.ExchangeAtLeast(m, -quietExchange*n.depth*n.depth)
	}

	// History pruning: a move that keeps failing elsewhere will fail here.
	if w.uses(HistoryPruning) && depth <= historyPruneDepth && history < -historyPruneMargin*n.depth {
		p.dropQuiet()
		return true
	}

	// Futility: a quiet move will not make up this much in the depth left. An escape can make up more.
	depth = max(depth+history/historyDepthDivisor, 0)
	hope := f.eval + futilityBase + futilityPerDepth*depth
	hope += futilityEscape * one(w.uses(ThreatCaution) && f.threats.Has(m.From()))
	if w.uses(LateFutility) && depth <= futilityDepth && !n.inCheck && n.alpha < crushing && hope <= n.alpha {
		p.dropQuiet()
		return true
	}

	// Exchange pruning: the move gives away more than the depth left could win back.
	exposed := f.threats&(m.From().Set()|m.To().Set()) != 0 // else nothing can take the piece
	return exposed && w.uses(ExchangePruning) && !f.pos.ExchangeAtLeast(m, -quietExchange*depth*depth)
}

// pruneBadCapture is pruneMove for a capture that seems to lose material. depth is the reduced one.
func (w *worker) pruneBadCapture(n *node, m chess.Move, depth, history int) bool {
	f := w.at(n.ply)

	// Futility: even if the victim came free, it would not reach alpha.
	if w.uses(LateFutility) && depth <= noisyFutilityDepth && !n.inCheck {
		hope := f.eval + noisyFutilityBase + noisyFutilityPerDepth*n.depth + 2*f.pos.Captured(m).Value()
		if hope <= n.alpha && !givesCheck(&f.pos, m) {
			return true
		}
	}

	// Exchange pruning: the sacrifice is too large for the depth left.
	return w.uses(ExchangePruning) && !f.pos.ExchangeAtLeast(m, -noisyExchange*n.depth-history/64)
}
