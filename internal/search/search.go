package search

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search/hashtable"
)

// node is the state of one call of search. It holds no pointers, so a split point can share a copy.
type node struct {
	ply, depth              int
	alpha, beta, firstAlpha int
	best, ceiling           int // a tablebase can bound the score from either side
	count                   int // moves picked so far
	rawEval, correction     int
	guess                   int // the evaluation, improved by the table's score
	entry                   hashtable.Entry
	hashScore               int
	hashMove, bestMove      chess.Move
	excluded                chess.Move

	pv, cut            bool // on the principal variation; expected to fail high
	wasPV              bool
	inCheck, improving bool
	mateThreat         bool
}

// begin sets a zero node's fields one by one. A literal would be built aside, and its copy would wait for the stores.
func (n *node) begin(f *frame, ply, depth, beta int) {
	n.ply = ply
	n.depth = min(depth, MaxPly-1)
	n.beta = beta
	n.best = -infinity
	n.ceiling = infinity
	n.inCheck = f.pos.InCheck()
	n.excluded = f.excluded
}

// search returns the score of the position at ply: exact inside the window, a bound outside it.
func (w *worker) search(ply, depth, alpha, beta int, cut bool) int {
	if depth <= 0 {
		return w.quiesce(ply, alpha, beta)
	}
	f := w.at(ply)
	var n node
	n.begin(f, ply, depth, beta)
	n.pv = beta-alpha > 1
	n.cut = cut

	// A limit or a draw ends the line here.
	var over bool
	n.alpha, over = w.enter(ply, alpha, beta)
	if over {
		return n.alpha
	}

	// Mate distance pruning: no mate from here can beat a shorter one found nearer the root.
	if w.uses(MateDistance) {
		n.alpha = max(n.alpha, ply-Mate)
		n.beta = min(beta, Mate-ply-1)
		if n.alpha >= n.beta {
			return n.alpha
		}
	}
	n.firstAlpha = n.alpha

	// An earlier search or a tablebase may have the answer, unless a move is being left out.
	if n.excluded == chess.NoMove {
		if w.probeTable(&n) {
			w.learnTableCutoff(&n)
			return n.hashScore
		}
		if score, ok := w.probeTablebase(&n); ok {
			return score
		}
	}

	// A static look, which may settle a node that is far from the window.
	w.assess(&n)
	if !n.pv && !n.inCheck && n.excluded == chess.NoMove {
		if score, ok := w.pruneNode(&n); ok {
			return score
		}
	}
	n.improving = n.improving || !n.inCheck && f.eval >= n.beta

	// With no hash move the ordering is poor, so look for one or spend less here.
	w.findFirstMove(&n)

	// The moves. The eldest is searched alone; its brothers may be shared with idle threads.
	p := &w.pickers[one(n.excluded != chess.NoMove)][uint8(ply)]
	p.start(n.hashMove, f.killer, false, w.uses(ExchangeOrdering))
	for n.best < n.beta {
		if w.sharing && w.trySplit(&n, p) {
			break
		}
		m := w.nextMove(&n, p)
		if m == chess.NoMove {
			break
		}

		// A hash move that stands alone deserves more depth; one with a good rival ends the node.
		extension, score, settled := w.extendSingular(&n, m)
		if settled {
			return score
		}

		// Search it. The score of a search that was cut short means nothing.
		score = w.searchMove(&n, m, extension)
		if w.aborted() {
			return 0
		}
		w.record(&n, p, m, score, &f.pv)
	}
	if w.aborted() {
		return 0
	}

	// Remember the outcome, for the next visit and for ordering other nodes.
	return w.conclude(&n, p)
}

// enter does what every node does first. It returns alpha, raised if the mover can force a
// repetition, or the node's score if it is over.
func (w *worker) enter(ply, alpha, beta int) (score int, over bool) {
	f := w.at(ply)
	f.pv.length = 0
	w.selDepth = max(w.selDepth, ply)
	if w.nodes >= w.nextPoll {
		w.poll()
	}
	if w.halted || w.isDraw(ply) || ply >= MaxPly-1 {
		return w.drawScore(ply), true
	}

	// A side that can repeat the position need never accept less than a draw.
	if f.reach >= 3 && alpha < w.drawScore(ply) && w.uses(UpcomingRepetition) && w.canRepeat(ply) {
		return w.drawScore(ply), w.drawScore(ply) >= beta
	}
	return alpha, false
}

// proves reports whether an entry's score settles on which side of a threshold the true score lies.
func proves(e hashtable.Entry, score, threshold int) bool {
	if score >= threshold {
		return e.Bound()&hashtable.Lower != 0
	}
	return e.Bound()&hashtable.Upper != 0
}

// probeTable reads the node's entry, and reports whether its score can stand for a search.
func (w *worker) probeTable(n *node) bool {
	p := &w.at(n.ply).pos
	n.entry = w.table.Probe(w.at(n.ply).key)
	n.wasPV = n.pv || n.entry.PV()
	n.hashScore = scoreFromTable(n.entry.Score(), n.ply, p.HalfmoveClock())
	if m := n.entry.Move(); m != chess.NoMove && p.IsLegal(m) {
		n.hashMove = m
		w.expect(n.ply, m)
	}

	// The principal variation is always searched, to have a line. Near the 50-move limit old scores mislead.
	if n.pv || p.HalfmoveClock() >= 90 || !w.uses(TableCutoffs) {
		return false
	}
	if n.entry.Depth() >= n.depth {
		return proves(n.entry, n.hashScore, n.beta)
	}

	// A search one ply short will do if it beat beta with room to spare.
	return w.uses(ProbCut) && n.entry.Depth() == n.depth-1 && n.depth > 1 && !isDecisive(n.beta) &&
		n.entry.Bound()&hashtable.Lower != 0 && n.hashScore >= n.beta+shortEntryMargin
}

// assess sets the node's threats, its static evaluation and whether that is improving.
func (w *worker) assess(n *node) {
	f, parent := w.at(n.ply), w.at(n.ply-1)
	w.at(n.ply + 1).killer = chess.NoMove
	w.at(n.ply + 2).cutoffs = 0
	n.rawEval, n.guess = noScore, noScore
	if n.excluded != chess.NoMove {
		n.wasPV = f.wasPV
	} else {
		f.findThreats()
	}
	f.wasPV = n.wasPV
	switch {
	case n.inCheck:
		// An evaluation in check says little, and nothing may be pruned by it.
		f.eval = noScore
		return
	case n.excluded != chess.NoMove:
		// A singular search stands on a position that has just been evaluated.
		n.guess, n.correction = f.eval, f.correction
	default:
		// Evaluating is dear, so the table keeps the raw score even if the node is never finished.
		n.rawEval = n.entry.Eval()
		if n.entry == 0 || n.rawEval == noScore {
			n.rawEval = w.evaluate(&f.pos)
			if n.entry == 0 {
				w.table.Store(f.key, hashtable.NewEntry(chess.NoMove, 0, n.rawEval, 0, 0, n.wasPV))
			}
		}
		f.eval, f.correction = w.adjust(n.rawEval, n.ply)
		n.correction = f.correction

		// A search's score, however shallow, is a better guess than the evaluation.
		n.guess = f.eval
		if proves(n.entry, n.hashScore, f.eval) {
			n.guess = n.hashScore
		}

		// Hindsight: only now can the parent's move be judged by what it did to the evaluation.
		if w.uses(Hindsight) && parent.eval != noScore && n.ply != w.verifying {
			w.learnEvalSwing(n.ply)
			w.reviseReduction(n, parent.reduction, f.eval+parent.eval)
		}
	}

	// A side that stands better than at its last turn is likelier to fail high.
	before := w.at(n.ply - 2).eval
	if before == noScore {
		before = w.at(n.ply - 4).eval
	}
	n.improving = before == noScore || f.eval > before
}

// findFirstMove deals with a node that has no hash move.
func (w *worker) findFirstMove(n *node) {
	f := w.at(n.ply)

	// Refutation table: the line from the last iteration comes first.
	if w.following == n.ply && n.ply < len(w.refutation) {
		n.hashMove = w.refutation[n.ply]
	}
	if n.hashMove != chess.NoMove || n.excluded != chess.NoMove {
		return
	}

	// Iterative reduction: a node that the table does not know has not mattered so far.
	if w.uses(IterativeReduction) && n.depth >= 4 && (n.pv || n.cut) {
		n.depth--
	}

	// Internal deepening: a shallower search finds a move to start with.
	if w.uses(InternalDeepening) && n.depth >= 3 && n.pv {
		w.search(n.ply, n.depth-2, n.alpha, n.beta, false)
		if m := w.table.Probe(f.key).Move(); f.pos.IsLegal(m) {
			n.hashMove = m
		}
		f.pv.length = 0
	}
}

// nextMove returns the next move that is worth a search, or NoMove.
func (w *worker) nextMove(n *node, p *picker) chess.Move {
	for {
		m := w.pick(p, n.ply)
		if m == chess.NoMove {
			return m
		}
		if m == n.excluded {
			continue
		}
		if m != n.hashMove { // which was expected when the table was probed
			w.expect(n.ply, m)
		}

		// Nothing is pruned until some move is known to escape mate.
		n.count++
		if n.count == 1 || isLoss(n.best) || !w.pruneMove(n, p, m) {
			return m
		}
	}
}

// searchMove is principal variation search: a late move must beat alpha in a reduced search, and then
// at full depth, before it gets the full window.
func (w *worker) searchMove(n *node, m chess.Move, extension int) int {
	f, child := w.at(n.ply), n.ply+1
	w.play(n.ply, m)
	f.tried = n.count
	onRefutation := w.following == n.ply && n.ply < len(w.refutation) && m == w.refutation[n.ply]
	w.following += one(onRefutation)

	score := 0
	depth := n.depth - 1 + extension
	if w.uses(classicExtensions) && w.isForcing(n, m) || w.extendsCheck(n, depth, extension) {
		depth++
	}
	if reduced := w.reducedDepth(n, m, depth); reduced < depth {
		// Late move reduction: with good ordering a late move is rarely best, so try it cheaply.
		f.reduction = depth - reduced
		score = -w.search(child, reduced, -n.alpha-1, -n.alpha, true)
		f.reduction = 0
		if score > n.alpha {
			// It surprised us. Search it again: deeper if it won by much, shallower if barely.
			depth += one(w.uses(DeeperResearch) && score > n.best+deeperMargin+2*depth)
			depth -= one(w.uses(ShallowerResearch) && score < n.best+shallowerMargin)
			if depth > reduced {
				score = -w.search(child, depth, -n.alpha-1, -n.alpha, !n.cut)
			}

			// A quiet move that cuts off after being reduced was ordered too late.
			if score >= n.beta && !f.noisy && !w.aborted() {
				w.rewardContinuation(n.ply, f.moved, bonus(depth))
			}
		}
	} else if !n.pv || n.count > 1 {
		// A null window only asks whether the move beats alpha, which is cheaper than asking by how much.
		score = -w.search(child, depth, -n.alpha-1, -n.alpha, !n.cut)
	}

	// A move that may join the principal variation needs its exact score.
	if n.pv && (n.count == 1 || score > n.alpha) {
		if depth <= 0 && w.uses(KnownLine) && w.isKnownLine(child) {
			depth = 1
		}
		score = -w.search(child, depth, -n.beta, -n.alpha, false)
	}

	w.following -= one(onRefutation)
	w.takeBack(m)
	return score
}

// record takes in the score of a move that w has just searched.
func (w *worker) record(n *node, p *picker, m chess.Move, score int, pv *line) {
	n.best = max(n.best, score)
	if score > n.alpha {
		n.bestMove = m
		if n.pv {
			pv.set(m, &w.at(n.ply+1).pv)
		}
		if score >= n.beta {
			return
		}
		n.alpha = score

		// A second improvement is rarer than the first, so the other moves get less depth.
		n.depth -= one(w.uses(HistoryReductions) && n.ply > 0 && n.depth > 2 && n.depth < 14 && !isDecisive(score))
	}
	p.failed[one(w.at(n.ply).noisy)].add(m)
}

// cutoffScore is what to return for a fail high, whose excess over beta is mostly noise.
func (w *worker) cutoffScore(score, beta, depth int) int {
	if w.uses(SoftCutoffs) {
		return soften(score, beta, depth)
	}
	return score
}

// conclude learns from a searched node, stores it and returns its score.
func (w *worker) conclude(n *node, p *picker) int {
	f := w.at(n.ply)

	// With no move it is mate or stalemate, unless the only move was left out.
	switch {
	case n.count > 0:
	case n.excluded != chess.NoMove:
		return n.alpha
	case n.inCheck:
		return n.ply - Mate
	default:
		return w.drawScore(n.ply)
	}

	// Teach the histories which move worked, or that none did.
	bound := hashtable.Exact
	switch {
	case n.best >= n.beta:
		f.cutoffs++
		w.learnCutoff(n, p)
		n.best = w.cutoffScore(n.best, n.beta, n.depth)
		bound = hashtable.Lower
	case n.bestMove == chess.NoMove:
		bound = hashtable.Upper
		w.learnFailLow(n)
	case !f.pos.IsNoisy(n.bestMove):
		w.rewardQuiet(n.ply, n.bestMove, bonus(n.depth))
	}
	n.best = min(n.best, n.ceiling)
	if n.excluded != chess.NoMove {
		return n.best // the score without the best move must not enter the table
	}

	entry := hashtable.NewEntry(n.bestMove, scoreToTable(n.best, n.ply), n.rawEval, n.depth, bound, n.wasPV)
	w.table.Store(f.key, entry)

	// Correction history: where no capture explains it, the gap to the score is the evaluation's error.
	quiet := n.bestMove == chess.NoMove || !f.pos.IsNoisy(n.bestMove)
	if w.uses(CorrectionHistory) && !n.inCheck && quiet && proves(entry, n.best, f.eval) {
		w.learnError(n.ply, n.depth, n.best-f.eval)
	}
	return n.best
}
