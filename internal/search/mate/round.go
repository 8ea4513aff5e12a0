package mate

import (
	"sync"
	"sync/atomic"

	"github.com/framchess/fram/chess"
)

// round settles, on all threads, which first moves mate within one length.
type round struct {
	*attempt
	length int
	tasks  []task

	mutex   sync.Mutex // guards the rest, and all of a task but settled
	settled int
	enough  bool // a key is found, and one is all that is wanted
}

// task is the position after a first move, or the problem's own when its mover defends.
type task struct {
	move    chess.Move
	threads int
	mates   bool
	settled atomic.Bool
}

func newRound(a *attempt, moves []chess.Move, length int) *round {
	if a.Defending {
		moves = []chess.Move{chess.NoMove}
	}
	r := &round{attempt: a, length: length, tasks: make([]task, len(moves))}
	for i, m := range moves {
		r.tasks[i].move = m
	}
	return r
}

func (r *round) run(provers []*prover) {
	var threads sync.WaitGroup
	for _, w := range provers[1:] {
		threads.Go(func() { r.work(w) })
	}
	r.work(provers[0])
	threads.Wait()
}

func (r *round) work(w *prover) {
	for r.assign(w) {
		p, left := r.Position, r.length
		if !r.Defending {
			p.Make(w.task.move)
			w.nodes++
			left--
		}
		mates := (r.Defending || !w.isDrawn(&p)) && w.defend(&p, w.task.move, left, 0)
		if !w.halted {
			r.settle(w.task, mates)
		}
	}
}

// assign gives w the open task with the fewest threads, and reports whether there is one. Threads on
// one task try moves in different orders, and meet in the table.
func (r *round) assign(w *prover) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	w.task = nil
	for i := range r.tasks {
		if t := &r.tasks[i]; !t.settled.Load() && (w.task == nil || t.threads < w.task.threads) {
			w.task = t
		}
	}
	if w.task == nil || r.spent.Load() {
		return false
	}
	w.skew = w.task.threads
	w.task.threads++
	w.halted = false
	return true
}

func (r *round) settle(t *task, mates bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if t.settled.Swap(true) {
		return
	}
	t.mates = mates
	r.settled++
	if r.Progress != nil {
		r.Progress(r.length, r.settled, len(r.tasks))
	}
	if mates && r.AnyKey {
		r.enough = true
		r.spent.Store(true)
	}
}

func (r *round) conclude(result *Result) {
	for i := range r.tasks {
		t := &r.tasks[i]
		if t.mates {
			result.Mate = r.length
		}
		if t.mates && !r.Defending {
			result.Keys = append(result.Keys, t.move)
		}
	}
	result.Complete = r.enough || r.settled == len(r.tasks)
	if result.Complete && result.Mate == 0 {
		result.Cleared = r.length
	}
}
