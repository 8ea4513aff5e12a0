package perft

import "github.com/framchess/fram/chess"

// walker is one thread's walk through the tree.
type walker struct {
	table      table
	listLeaves bool
	stop       <-chan struct{}
	frames     []frame // by remaining depth
}

type frame struct {
	next  chess.Position
	moves chess.MoveList
}

func newWalker(c *Counter, stop <-chan struct{}, depth int) *walker {
	return &walker{c.table, c.options.ListLeaves, stop, make([]frame, max(depth, 0)+1)}
}

func (w *walker) stopped() bool {
	select {
	case <-w.stop:
		return true
	default:
		return false
	}
}

// count's result means nothing once the walker has stopped.
func (w *walker) count(pos *chess.Position, depth int) uint64 {
	switch {
	case depth <= 0:
		return 1
	case depth == 1:
		return w.leaves(pos)
	case depth > 3 && w.stopped():
		return 0
	}
	nodes, found := w.table.load(pos.Key(), depth)
	if found {
		return nodes
	}
	f := &w.frames[depth]
	for _, m := range pos.Generate(&f.moves, chess.AllMoves) {
		pos.MakeInto(&f.next, m)
		if depth == 2 && !w.listLeaves {
			nodes += uint64(f.next.CountMoves())
		} else {
			nodes += w.count(&f.next, depth-1)
		}
	}
	if len(w.table) > 0 && !w.stopped() {
		w.table.store(pos.Key(), depth, nodes)
	}
	return nodes
}

func (w *walker) leaves(pos *chess.Position) uint64 {
	if w.listLeaves {
		return uint64(len(pos.Generate(&w.frames[1].moves, chess.AllMoves)))
	}
	return uint64(pos.CountMoves())
}
