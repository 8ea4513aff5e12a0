package search

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search/hashtable"
)

// quiesce plays out captures, promotions and evasions until the position is calm enough to evaluate.
func (w *worker) quiesce(ply, alpha, beta int) int {
	pv := beta-alpha > 1
	alpha, over := w.enter(ply, alpha, beta)
	if over {
		return alpha
	}
	f := w.at(ply)

	// Any stored search is deep enough to stand for this one.
	key, inCheck := f.key, f.pos.InCheck()
	entry := w.table.Probe(key)
	known := scoreFromTable(entry.Score(), ply, f.pos.HalfmoveClock())
	if !pv && proves(entry, known, beta) && w.uses(TableCutoffs) {
		return known
	}

	// Stand pat: out of check, the mover need not capture.
	best, raw := -infinity, noScore
	f.eval = noScore
	if !inCheck {
		raw = w.evaluateLeaf(ply, entry, alpha, beta)
		best = f.eval
		if !isDecisive(known) && proves(entry, known, best) {
			best = known
		}
		if best >= beta {
			if entry == 0 {
				w.table.Store(key, hashtable.NewEntry(chess.NoMove, best, raw, 0, hashtable.Lower, false))
			}
			return w.cutoffScore(best, beta, 1)
		}
		alpha = max(alpha, best)
	}

	// Only noisy moves are searched, or every evasion in check.
	hashMove, bestMove := entry.Move(), chess.NoMove
	if hashMove != chess.NoMove && (!inCheck && !f.pos.IsNoisy(hashMove) || !f.pos.IsLegal(hashMove)) {
		hashMove = chess.NoMove
	}
	f.guarded = f.pos.PawnAttacks(f.pos.Turn().Other())
	if inCheck {
		f.findThreats()
	}

	// A lone king that faces pawns tries all its escapes, since only one may reach the corner that draws.
	prunes := f.pos.Side(f.pos.Turn()).Many() || f.pos.ByType(chess.Pawn) == 0
	p := &w.pickers[0][uint8(ply)]
	p.start(hashMove, chess.NoMove, !inCheck, false)
	for searched := 0; best < beta; {
		m := w.pick(p, ply)
		if m == chess.NoMove {
			break
		}
		w.expect(ply, m)
		if prunes && !isLoss(best) && w.pruneCapture(ply, m, searched, alpha) {
			continue
		}
		searched++
		w.play(ply, m)
		score := -w.quiesce(ply+1, -beta, -alpha)
		w.takeBack(m)
		if w.aborted() {
			return 0
		}
		best = max(best, score)
		if score > alpha {
			alpha, bestMove = score, m
			if pv {
				f.pv.set(m, &w.at(ply+1).pv)
			}
		}
		p.noisyOnly = prunes && !isLoss(best) // one escape from check is enough
	}
	if best == -infinity {
		return ply - Mate
	}

	// Most moves went unsearched, so the score is never stored as exact.
	bound := hashtable.Upper
	if best >= beta {
		best = w.cutoffScore(best, beta, 1)
		bound = hashtable.Lower
	}
	w.table.Store(key, hashtable.NewEntry(bestMove, scoreToTable(best, ply), raw, 0, bound, entry.PV()))
	return best
}

// evaluateLeaf sets the frame's evaluation. It returns the raw score to store: noScore for a lazy one.
func (w *worker) evaluateLeaf(ply int, entry hashtable.Entry, alpha, beta int) int {
	f := w.at(ply)
	raw, full := entry.Eval(), true
	switch {
	case entry != 0 && raw != noScore:
	case w.uses(LazyEvaluation):
		raw, full = w.evaluateLazy(&f.pos, alpha, beta)
	default:
		raw = w.evaluate(&f.pos)
	}
	f.eval, _ = w.adjust(raw, ply)
	if !full {
		return noScore
	}
	return raw
}

// pruneCapture reports whether quiescence can pass over m.
func (w *worker) pruneCapture(ply int, m chess.Move, searched, alpha int) bool {
	f := w.at(ply)
	if isUnderpromotion(m) {
		return true
	}

	// Futility: late captures and even trades will not reach alpha. Recaptures, promotions and checks may.
	recapture := m.To() == w.at(ply-1).move.To()
	if w.uses(QuiescenceFutility) && !recapture && m.Promotion() == chess.NoPieceType && !givesCheck(&f.pos, m) {
		if searched >= quiescenceMoves {
			return true
		}
		if f.eval+quiescenceFutility <= alpha && !f.pos.ExchangeAtLeast(m, 1) {
			return true
		}
	}

	// A capture that loses material is worse than standing pat.
	return w.uses(QuiescenceExchange) && !f.pos.ExchangeAtLeast(m, -quiescenceExchange)
}
