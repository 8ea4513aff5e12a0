package search

import (
	"runtime"
	"sync/atomic"

	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search/hashtable"
	"github.com/framchess/fram/internal/zobrist"
)

// frame is what the search keeps for one ply of the current line.
type frame struct {
	pos        chess.Position
	key        uint64     // in the hash table
	move       chess.Move // being searched from here; NoMove for the null move
	moved      pieceTo
	noisy      bool
	killer     chess.Move
	excluded   chess.Move   // left out by a singular search
	eval       int          // noScore in check
	reach      int          // how many plies back a repetition could lie
	reduction  int          // applied to move
	tried      int          // the number of move
	cutoffs    int          // at this ply, under the current grandparent
	threats    bitboard.Set // attacked by the opponent; not kept in quiescence unless in check
	guarded    bitboard.Set // attacked by their pawns
	byMinors   bitboard.Set // or by their minor pieces
	byRooks    bitboard.Set // or by their rooks
	correction int          // the part of eval that was learnt
	wasPV      bool
	pv         line
}

type line struct {
	length int
	moves  [MaxPly]chess.Move
}

func (l *line) set(first chess.Move, rest *line) {
	l.moves[0] = first
	l.length = 1 + copy(l.moves[1:], rest.moves[:rest.length])
}

// worker is one thread of the search.
type worker struct {
	*run
	id         int
	techniques Technique
	table      *hashtable.Table
	evaluator

	nodes, nextPoll uint64
	expected        uint64 // the key last prefetched
	halted          bool
	rootDepth       int
	selDepth        int
	nullFrom        int // no null move above this ply, while one is being verified
	verifying       int // the ply of that null move, or 0
	following       int // how many plies of refutation the current line still matches
	refutation      []chess.Move
	roots           []rootMove
	choices         []rootMove // those that the line being searched may start with
	completed       int        // the depth of the last whole iteration
	settled         int        // how many lines the present one has finished
	lastLines       []Line     // those of the last, if there are several

	helper
	reported, tablebaseHits atomic.Uint64

	// Plies index frames modulo 256, so those before the root land on unused frames at the end.
	frames  [256]frame
	keys    [2 * 256]uint64 // the game's last keys, then from keysBeforeRoot the line's
	pickers [2][256]picker  // the second set serves singular searches
	scratch chess.MoveList
	history *history
}

// A repetition further back than this would be a draw by the 50-move rule anyway.
const keysBeforeRoot = 128

func (w *worker) at(ply int) *frame { return &w.frames[uint8(ply)] }

// prepare sets the worker at the root of a new search.
func (w *worker) prepare(r *run) {
	w.run = r
	w.techniques = r.Techniques
	w.table = r.hash
	w.nodes = 0
	w.nextPoll = pollInterval
	w.halted = false
	w.completed = 0
	w.settled = 0
	w.lastLines = nil
	w.nullFrom = 0
	w.reported.Store(0)
	w.tablebaseHits.Store(0)
	for ply := -6; ply < 3; ply++ {
		*w.at(ply) = frame{eval: noScore}
	}
	root := w.at(0)
	root.pos = r.root
	root.key = tableKey(&r.root)
	root.reach = min(r.root.HalfmoveClock(), len(r.earlier))
	copy(w.keys[keysBeforeRoot-len(r.earlier):], r.earlier)
	w.keys[keysBeforeRoot] = r.root.Key()
	w.resetEvaluator(r.Network, &root.pos)
}

// play extends the current line by m, or by the null move. takeBack must follow.
func (w *worker) play(ply int, m chess.Move) {
	f, next := w.at(ply), w.at(ply+1)
	f.pos.MakeInto(&next.pos, m)
	next.key = tableKey(&next.pos)
	if next.key != w.expected {
		w.table.Prefetch(next.key)
	}
	w.keys[uint(keysBeforeRoot+ply+1)%uint(len(w.keys))] = next.pos.Key()
	f.move = m
	f.moved = 0
	f.noisy = false
	f.reduction = 0
	next.reach = 0
	if m != chess.NoMove {
		f.moved, f.noisy = pieceToOf(&f.pos, m), f.pos.IsNoisy(m)
		next.reach = min(f.reach+1, next.pos.HalfmoveClock())
		if w.neural != nil {
			w.neural.Push(&f.pos)
		}
	}
	w.nodes++
	w.prefetchCorrection(ply + 1)
}

func (w *worker) takeBack(m chess.Move) {
	if m != chess.NoMove && w.neural != nil {
		w.neural.Pop()
	}
}

// tableKey parts positions near the 50-move limit from their fresher twins, whose scores do not hold.
func tableKey(p *chess.Position) uint64 {
	return p.Key() ^ uint64(max(p.HalfmoveClock()-20, 0)/10)*0x9e3779b97f4a7c15
}

// expect starts to load the table's entry for the position after m, while the move is still being
// weighed. The key is a guess that is right for most moves; play mends the rest.
func (w *worker) expect(ply int, m chess.Move) {
	p := &w.at(ply).pos
	mover := &zobrist.Piece[p.PieceAt(m.From())&15]
	victim := &zobrist.Piece[p.PieceAt(m.To())&15]
	w.expected = p.Key() ^ zobrist.Black ^ mover[m.From()] ^ mover[m.To()] ^ victim[m.To()]
	w.table.Prefetch(w.expected)
}

// aborted reports whether the current subtree's result is no longer wanted, and must not be trusted.
func (w *worker) aborted() bool { return w.halted || w.split != nil && w.split.refuted() }

const pollInterval = 512

// poll looks at the limits. Every worker does, so that a busy machine cannot make the search late.
func (w *worker) poll() {
	w.reported.Store(w.nodes)
	w.nextPoll = w.nodes + pollInterval
	if limit := w.limits.Nodes; limit > 0 {
		if total := w.totalNodes(); total >= limit {
			w.stop.Store(true)
		} else {
			w.nextPoll = w.nodes + min(pollInterval, limit-total)
		}
	}
	if w.timer.expired() {
		w.stop.Store(true)
	}
	w.halted = w.stop.Load()
	if w.crowded {
		runtime.Gosched() // let the goroutine that reads "stop" run
	}
}
