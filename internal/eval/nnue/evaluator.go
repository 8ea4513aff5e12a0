package nnue

import (
	"unsafe"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/memory"
)

// maxPlies is the longest line that an Evaluator can follow.
const maxPlies = 256

// Evaluator scores the positions along one thread's current line. It does the arithmetic only when a
// score is wanted, since many positions never need one.
type Evaluator struct {
	differ
	net    *Network
	views  [2][64]View
	ply    int
	frames [maxPlies]frame
	sums   []int16 // [ply][side][Hidden]

	// The last position seen in each view, and its accumulator.
	cachedSights []sight
	cachedSums   []int16

	unchanged changes
}

// frame is one position of the line.
type frame struct {
	sight
	views  [2]View
	summed bool // its targets and accumulators are up to date
}

// NewEvaluator returns an Evaluator that uses the given kernel, which must be among Kernels.
func NewEvaluator(n *Network, kernel Kernel) *Evaluator {
	views := viewCount * n.KingBuckets()
	e := &Evaluator{
		net:          n,
		views:        n.views(),
		sums:         memory.Make[int16](maxPlies * 2 * n.Hidden),
		cachedSights: make([]sight, views),
		cachedSums:   memory.Make[int16](views * n.Hidden),
	}
	e.prepare(n.Relations, kernel, 0)
	e.ahead = rowTables{unsafe.SliceData(n.InputWeights), unsafe.SliceData(n.RelationWeights), n.Hidden}
	for i := range views {
		copy(e.cachedSums[i*n.Hidden:], n.InputBias)
	}
	return e
}

// Network returns the network that e runs.
func (e *Evaluator) Network() *Network { return e.net }

// Reset starts a new line at p.
func (e *Evaluator) Reset(p *chess.Position) {
	e.ply = 0
	e.note(e.at(0), p)
	e.look(&e.at(0).sight)
	for side := range chess.Color(2) {
		e.refresh(0, side, nil)
	}
	e.at(0).summed = true
}

// Push extends the line by a legal move played in p. A null move needs no Push.
func (e *Evaluator) Push(p *chess.Position) {
	if f := e.at(e.ply); !f.summed {
		e.note(f, p)
	}
	e.ply++
	e.at(e.ply).summed = false
}

// Pop undoes the last Push.
func (e *Evaluator) Pop() { e.ply-- }

// Evaluate returns the score of p, the end of the line, for the side to move.
func (e *Evaluator) Evaluate(p *chess.Position) int {
	n, us := e.net, p.Turn()
	bucket := n.OutputBucket(p.Occupied().Count())
	var outputs [2]*int16
	outputs[us&1] = &n.OutputWeights[2*bucket*n.Hidden]
	outputs[us.Other()&1] = &n.OutputWeights[(2*bucket+1)*n.Hidden]

	// After a null move only the output is new.
	if e.at(e.ply).summed {
		values := e.sum(e.ply, chess.White)
		return n.score(e.kernel.accumulateBoth(values, values, &outputs, n, &e.unchanged), bucket)
	}

	// The parent is summed on the way, because its other moves will start from it.
	if !e.at(e.ply - 1).summed {
		e.update(e.ply-1, &[2]*int16{})
	}
	e.note(e.at(e.ply), p)
	return n.score(e.update(e.ply, &outputs), bucket)
}

func (e *Evaluator) at(ply int) *frame { return &e.frames[uint8(ply)] }

func (e *Evaluator) sum(ply int, side chess.Color) *int16 {
	return &e.sums[(2*ply+int(side))*e.net.Hidden]
}

func (e *Evaluator) note(f *frame, p *chess.Position) {
	f.board.set(p)
	f.views[chess.White] = e.views[chess.White][p.King(chess.White)&63]
	f.views[chess.Black] = e.views[chess.Black][p.King(chess.Black)&63]
}

// update sums a ply's accumulators from those of its nearest summed ancestor, and returns the output.
func (e *Evaluator) update(ply int, outputs *[2]*int16) (sum int32) {
	from := ply - 1
	for !e.at(from).summed {
		from--
	}
	then, now := e.at(from), e.at(ply)
	now.summed = true

	// One comparison serves both sides. The pieces' rows arrive while the relations are found.
	l := lensOf(now.views)
	changed := e.comparePieces(&then.sight, &now.sight, l)
	if e.relations != 0 {
		fetchPiece(&e.changes)
		e.look(&now.sight)
		e.compareRelations(&then.sight, &now.sight, changed, l)
	}
	if then.views == now.views {
		return e.kernel.accumulateBoth(e.sum(ply, chess.White), e.sum(from, chess.White), outputs, e.net, &e.changes)
	}

	// A king that has changed bucket or wing sees every row anew. That overwrites the changes, so it comes last.
	for side := range chess.Color(2) {
		if then.views[side] == now.views[side] {
			sum += e.kernel.accumulate(e.sum(ply, side), e.sum(from, side), outputs[side], e.net, &e.changes, side)
		}
	}
	for side := range chess.Color(2) {
		if then.views[side] != now.views[side] {
			sum += e.refresh(ply, side, outputs[side])
		}
	}
	return sum
}

// refresh sums one side's accumulator from the last position seen in the same view, which usually
// differs by a few pieces.
func (e *Evaluator) refresh(ply int, side chess.Color, output *int16) int32 {
	now := e.at(ply)
	entry := now.views[side&1].index()
	e.compare(&e.cachedSights[entry], &now.sight, lensOf(now.views))
	e.cachedSights[entry] = now.sight

	cached := &e.cachedSums[entry*e.net.Hidden]
	e.kernel.accumulate(cached, cached, nil, e.net, &e.changes, side)
	return e.kernel.accumulate(e.sum(ply, side), cached, output, e.net, &e.unchanged, side)
}
