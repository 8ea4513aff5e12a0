package search

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/framchess/fram/chess"
)

// Young Brothers Wait. Once a node's eldest move has been searched, its master may open a split point
// and recruit idle workers, who take the remaining moves in turn. A master that runs out of moves
// waits for its helpers, and meanwhile can be recruited by them.

// splitPoint is a node whose moves are being shared.
type splitPoint struct {
	parent   *splitPoint // the split point that the master was working for
	master   *worker
	cutoff   atomic.Bool
	helpers  atomic.Int32
	ply      int
	nullFrom int
	depth    int // the root's
	path     [MaxPly]step

	mutex  sync.Mutex // guards the rest
	node   node
	picker *picker
	pv     *line
	spent  bool // no move is left
}

// step is what a helper needs of one ply to follow the master from the root.
type step struct {
	move, killer chess.Move
	eval, tried  int
}

// refuted reports whether this split point or one above it has been cut off.
func (s *splitPoint) refuted() bool {
	for ; s != nil; s = s.parent {
		if s.cutoff.Load() {
			return true
		}
	}
	return false
}

func (s *splitPoint) isBelow(ancestor *splitPoint) bool {
	for s != ancestor && s != nil {
		s = s.parent
	}
	return s == ancestor
}

// maxSplits is how many split points one worker can have open at once.
const maxSplits = 8

// helper is a worker's part in Young Brothers Wait.
type helper struct {
	split  *splitPoint // the one that it is searching under
	splits [maxSplits]splitPoint
	opened int
	task   atomic.Pointer[splitPoint] // set by the master that recruits it
	wake   chan struct{}

	// Guarded by the pool's mutex.
	idle    bool
	waitsAt *splitPoint // its own split point, while idle; nil if it can go anywhere
}

type pool struct {
	mutex     sync.Mutex
	idle      atomic.Int32
	dismissed atomic.Bool
}

func (w *worker) signal() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (r *run) dismissHelpers() {
	r.pool.dismissed.Store(true)
	for _, w := range r.workers {
		w.signal()
	}
}

// canJoin reports whether w is free to work under parent. The pool's mutex must be held. A waiting
// master may only help its own helpers, or it could be far away when they finish.
func (w *worker) canJoin(parent *splitPoint) bool { return w.idle && parent.isBelow(w.waitsAt) }

// trySplit shares the node's remaining moves if there are workers to take them. It reports whether it
// did, and then all the moves have been dealt with.
func (w *worker) trySplit(n *node, p *picker) bool {
	if n.count == 0 || n.depth < splitDepth || n.excluded != chess.NoMove {
		return false
	}
	if w.pool.idle.Load() == 0 || w.opened == maxSplits {
		return false
	}
	s := &w.splits[w.opened]
	s.parent = w.split
	s.master = w
	s.ply = n.ply
	s.nullFrom = w.nullFrom
	s.depth = w.rootDepth
	s.node = *n
	s.picker = p
	s.pv = &w.at(n.ply).pv
	s.spent = false
	s.cutoff.Store(false)
	for ply := range n.ply + 1 {
		f := w.at(ply)
		s.path[ply] = step{f.move, f.killer, f.eval, f.tried}
	}
	if !w.recruit(s) {
		return false
	}
	w.opened++
	w.work(s)
	w.await(s)
	w.opened--
	*n = s.node
	return true
}

// recruit sends idle workers to s, and reports whether there were any.
func (w *worker) recruit(s *splitPoint) (found bool) {
	const maxHelpers = 7 // more would mostly queue for the lock
	w.pool.mutex.Lock()
	defer w.pool.mutex.Unlock()
	for _, other := range w.workers {
		if other.canJoin(s.parent) && s.helpers.Load() < maxHelpers {
			other.setIdle(false, nil)
			s.helpers.Add(1)
			other.task.Store(s)
			other.signal()
			found = true
		}
	}
	return found
}

func (w *worker) setIdle(idle bool, at *splitPoint) {
	w.pool.idle.Add(int32(one(idle) - one(w.idle)))
	w.idle, w.waitsAt = idle, at
}

// work searches the split point's moves until none is left. w must stand at its position.
func (w *worker) work(s *splitPoint) {
	outer := w.split
	w.split = s
	s.mutex.Lock()
	for !s.spent && !w.aborted() {
		m, root := w.nextShared(s)
		if m == chess.NoMove {
			s.spent = true
			break
		}
		n := s.node
		s.mutex.Unlock()
		if w.pool.idle.Load() > 0 {
			w.recruit(s)
		}
		var score int
		if root != nil {
			score = w.searchRootMove(&n, root)
		} else {
			score = w.searchMove(&n, m, 0)
		}
		s.mutex.Lock()
		if w.aborted() {
			break
		}
		if root != nil {
			w.noteRoot(root, &s.node, score) // against alpha as it stands now
		}
		w.record(&s.node, s.picker, m, score, s.pv)
		s.cutoff.Store(score >= n.beta)
	}
	s.mutex.Unlock()
	w.split = outer
}

// nextShared returns the split point's next move and, at the root, the master's record of it.
func (w *worker) nextShared(s *splitPoint) (chess.Move, *rootMove) {
	if s.ply > 0 {
		return w.nextMove(&s.node, s.picker), nil
	}
	m := w.nextRootMove(&s.node, s.picker, s.master.choices)
	return m, findRoot(s.master.choices, m)
}

// serve is the life of a worker that only helps.
func (w *worker) serve() { w.await(nil) }

// await helps where it is asked to, until the helpers of its own split point have left or, with no
// split point, until the search is over.
func (w *worker) await(own *splitPoint) {
	over := func() bool {
		if own == nil {
			return w.pool.dismissed.Load()
		}
		return own.helpers.Load() == 0
	}
	for {
		w.pool.mutex.Lock()
		s := w.task.Swap(nil)
		done := over()
		w.setIdle(s == nil && !done, own)
		w.pool.mutex.Unlock()
		switch {
		case s != nil:
			w.help(s, own)
		case done:
			// A helper that halted has left its move unsearched.
			w.halted = w.stop.Load()
			return
		default:
			w.pause(over)
		}
	}
}

// pause returns when there may be news. It spins first, since work usually comes sooner than a
// sleeping thread can wake.
func (w *worker) pause(over func() bool) {
	for spins := range 200_000 {
		if w.task.Load() != nil || over() {
			return
		}
		if w.crowded && spins%2048 == 2047 {
			if len(w.workers) > runtime.GOMAXPROCS(0) {
				break
			}
			runtime.Gosched()
		}
	}
	<-w.wake
}

// help walks from where w stands, the root or its own split point, to s, works there and walks back.
func (w *worker) help(s, own *splitPoint) {
	from := 0
	nullFrom := w.nullFrom
	following := w.following
	if own != nil {
		from = own.ply
	}
	for ply := from; ply <= s.ply; ply++ {
		f, step := w.at(ply), s.path[ply]
		f.killer = step.killer
		f.eval = step.eval
		f.tried = step.tried
		if ply >= s.ply-1 {
			f.findThreats()
		}
		if ply < s.ply {
			w.play(ply, step.move)
			w.nodes-- // the master has counted it
		}
	}
	w.nullFrom = s.nullFrom
	w.rootDepth = s.depth
	w.following = -1
	if s.ply == 0 {
		w.selDepth = 0
	}
	w.work(s)
	w.nullFrom, w.following = nullFrom, following
	for ply := s.ply - 1; ply >= from; ply-- {
		w.takeBack(s.path[ply].move)
	}

	master := s.master // s may be reused as soon as its last helper has left
	if s.helpers.Add(-1) == 0 {
		master.signal()
	}
}
