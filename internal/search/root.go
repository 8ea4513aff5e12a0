package search

import (
	"cmp"
	"slices"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search/hashtable"
	"github.com/framchess/fram/syzygy"
)

// rootMove is a move at the root and what is known of it.
type rootMove struct {
	move            chess.Move
	order           int // the score in this iteration, or -infinity if it is not among the best
	score, average  int
	bound           hashtable.Bound
	depth, selDepth int
	nodes           uint64
	rank            int // by the tablebases, which outweighs the score
	result          syzygy.WDL
	pv              line // its line, or the reply that refuted it
}

// A GUI is told of the current move, and of failed windows, only after this long.
const chatterAfter = 2 * time.Second

// deepen is iterative deepening. Worker 0 reports and decides when to stop.
func (w *worker) deepen() {
	w.roots = w.roots[:0]
	for i, m := range w.moves {
		r := rootMove{move: m, pv: line{length: 1, moves: [MaxPly]chess.Move{m}}}
		if w.ranked != nil {
			r.rank, r.result = w.ranked[i].Rank, w.ranked[i].Result
		}
		w.roots = append(w.roots, r)
	}
	// Should there be no time for even one iteration, the table's move is the best guess.
	if r := findRoot(w.roots, w.table.Probe(w.at(0).key).Move()); r != nil && r.rank == w.roots[0].rank {
		*r, w.roots[0] = w.roots[0], *r
	}

	// Each depth fills the table and the histories that order the next one.
	var pace pace
	for w.rootDepth = 1; w.rootDepth < MaxPly; w.rootDepth++ {
		w.settled = 0
		for index := range w.lines {
			w.aspire(index)
			if w.halted {
				return
			}
			w.settled++
			sortRoots(w.roots[:w.settled])
		}
		if w.lines > 1 {
			w.lastLines = w.bestLines()
		}
		w.completed = w.rootDepth
		if w.id == 0 {
			if w.uses(MateProof) {
				w.proveShortMate()
			}
			if w.uses(MateHunt) {
				w.huntMates()
			}
			w.progress(w.snapshot(w))
			if w.finished(&pace) {
				return
			}
		}
		w.poll()
		if w.halted {
			return
		}
	}
}

func sortRoots(roots []rootMove) {
	slices.SortStableFunc(roots, func(a, b rootMove) int {
		return cmp.Or(cmp.Compare(b.rank, a.rank), cmp.Compare(b.order, a.order))
	})
}

// finished reports whether another iteration is unwanted or not worth its time.
func (w *worker) finished(pace *pace) bool {
	best, l := &w.roots[0], &w.limits
	switch {
	case l.Depth > 0 && w.rootDepth >= l.Depth,
		l.SoftNodes > 0 && w.nodes >= l.SoftNodes,
		l.Mate > 0 && Mate-w.proof.line.Score < 2*l.Mate,
		l.Mate > 0 && (Mate-abs(best.score) <= 2*l.Mate || w.rootDepth >= mateHorizon(l.Mate)):
		return true
	case len(w.roots) == 1 && !w.restricted && l.MoveTime > 0 && !w.Analysis:
		return w.timer.enough(0) // a forced move
	case l.Clock == nil:
		return false
	case len(w.roots) == 1, w.proof.shortest, abs(best.score) >= MinMate && w.rootDepth > 2*(Mate-abs(best.score))+6:
		return w.timer.enough(0) // a forced move, or a mate that more depth will not shorten
	}
	var nodes uint64
	for i := range w.roots {
		nodes += w.roots[i].nodes
	}
	return w.timer.enough(pace.update(best, w.rootDepth, nodes))
}

// mateHorizon is the depth at which to give up on a mate in that many moves. Reductions hide a mate
// until well past its length.
func mateHorizon(moves int) int { return 6*moves + 14 }

// aspire searches the root moves from index on in a narrow window around the expected score, and
// widens it until the score lies inside.
func (w *worker) aspire(index int) {
	w.selDepth = 0
	alpha := -infinity
	beta := infinity
	width := aspirationWindow
	depth := w.rootDepth
	if expected := w.roots[index].average; w.uses(Aspiration) && depth >= 4 && !isDecisive(w.roots[index].score) {
		width += expected * expected / 12000
		alpha, beta = max(expected-width, -infinity), min(expected+width, infinity)
	}
	for {
		score := w.searchRoot(index, depth, alpha, beta)
		sortRoots(w.roots[index:])
		switch {
		case w.halted:
			return
		case score <= alpha:
			// The best move is in trouble: look lower, at full depth, and do not stop for having had enough.
			beta = (alpha + beta) / 2
			alpha = max(score-width, -infinity)
			depth = w.rootDepth
			if w.id == 0 {
				w.timer.satisfied.Store(false)
			}
		case score >= beta:
			// Good news is cheap to confirm: look higher, with a little less depth.
			beta = min(score+width, infinity)
			depth = max(depth-one(!isDecisive(score)), w.rootDepth-3, 1)
		default:
			return
		}
		if w.id == 0 && w.lines == 1 && w.timer.elapsed() > chatterAfter {
			w.progress(w.snapshot(w))
		}
		width += width * aspirationGrowth / 100
	}
}

// searchRoot is search for the root, which prunes nothing and keeps a score and a line for each move.
func (w *worker) searchRoot(index, depth, alpha, beta int) int {
	f := w.at(0)
	n := node{
		depth: depth, alpha: alpha, firstAlpha: alpha, beta: beta, best: -infinity, ceiling: infinity,
		pv: true, inCheck: f.pos.InCheck(),
	}
	w.probeTable(&n)
	w.assess(&n)
	n.hashMove = w.roots[index].move
	for i := index; i < len(w.roots); i++ {
		w.roots[i].order = -infinity
	}

	p := &w.pickers[0][0]
	p.start(n.hashMove, chess.NoMove, false, true)
	w.choices = w.roots[index:]
	for n.best < n.beta && !w.halted {
		if w.sharing && w.trySplit(&n, p) {
			break
		}
		m := w.nextRootMove(&n, p, w.choices)
		if m == chess.NoMove {
			break
		}
		r := findRoot(w.choices, m)
		score := w.searchRootMove(&n, r)
		if !w.halted {
			w.noteRoot(r, &n, score)
			w.record(&n, p, m, score, &f.pv)
		}
	}
	if w.halted {
		return 0
	}
	if index > 0 || w.restricted {
		return n.best // the score of some moves only must not enter the table
	}
	return w.conclude(&n, p)
}

// nextRootMove returns the next of the choices that the tablebases rank as high as the first, or NoMove.
func (w *worker) nextRootMove(n *node, p *picker, choices []rootMove) chess.Move {
	for m := w.pick(p, 0); m != chess.NoMove; m = w.pick(p, 0) {
		if r := findRoot(choices, m); r != nil && r.rank == choices[0].rank {
			n.count++
			return m
		}
	}
	return chess.NoMove
}

// searchRootMove is searchMove for the root, where the GUI and the clock want to know of each move.
func (w *worker) searchRootMove(n *node, r *rootMove) int {
	if w.id == 0 && w.timer.elapsed() > chatterAfter {
		w.progress(Report{Depth: w.rootDepth, Current: r.move, CurrentNumber: w.settled + n.count})
	}
	w.following = 0
	w.refutation = nil
	if w.uses(RefutationTable) {
		w.refutation = r.pv.moves[:r.pv.length]
	}
	before := w.nodes
	score := w.searchMove(n, r.move, 0)
	r.nodes += w.nodes - before
	return score
}

func findRoot(roots []rootMove, m chess.Move) *rootMove {
	for i := range roots {
		if roots[i].move == m {
			return &roots[i]
		}
	}
	return nil
}

// noteRoot keeps the result of a root move's search.
func (w *worker) noteRoot(r *rootMove, n *node, score int) {
	if n.count > 1 && score <= n.alpha {
		if w.uses(RefutationTable) {
			w.readRefutation(r)
		}
		return
	}

	// The next window is centred on a running average, since scores swing between odd and even depths.
	r.average = (r.average + score) / 2
	if r.depth == 0 || isDecisive(r.score) {
		r.average = score
	}
	r.order = score
	r.depth = w.rootDepth
	r.selDepth = w.selDepth
	switch {
	case score <= n.alpha:
		r.score, r.bound = n.alpha, hashtable.Upper
		return // a failed search has no line, so the last one stays
	case score >= n.beta:
		r.score, r.bound = n.beta, hashtable.Lower
	default:
		r.score, r.bound = score, hashtable.Exact
	}
	r.pv.set(r.move, &w.at(1).pv)
}

// readRefutation saves the line that refuted a root move while the hash table still holds it.
func (w *worker) readRefutation(r *rootMove) {
	p := w.root
	r.pv.length = 0
	for m := r.move; r.pv.length < w.rootDepth && p.IsLegal(m); m = w.table.Probe(tableKey(&p)).Move() {
		r.pv.moves[r.pv.length] = m
		r.pv.length++
		p.Make(m)
	}
}
