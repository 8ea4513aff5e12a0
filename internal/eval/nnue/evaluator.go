package nnue

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/memory"
)

// maxPlies is the longest line that an Evaluator can follow.
const maxPlies = 256

// Evaluator scores the positions along one thread's current line. It notes what each move changes and
// does the arithmetic only when a score is wanted, since many positions never need one.
type Evaluator struct {
	net    *Network
	kernel Kernel
	ply    int
	plies  [maxPlies]change
	sums   []int16 // [ply][side][Hidden]

	// The refresh cache has an accumulator for each side, king bucket and mirroring, and the pieces in it.
	cachedSums   []int16
	cachedPieces [][2][8]bitboard.Set
	adds, subs   [64]uint32
}

// change is what the move into a ply did.
type change struct {
	views          [2]View
	summed         [2]bool
	added, removed [2]feature
	adds, subs     uint8
}

// NewEvaluator returns an Evaluator that uses the given kernel, which must be among Kernels.
func NewEvaluator(n *Network, kernel Kernel) *Evaluator {
	entries := 4 * n.KingBuckets()
	e := &Evaluator{
		net: n, kernel: kernel, sums: memory.Make[int16](maxPlies * 2 * n.Hidden),
		cachedSums: memory.Make[int16](entries * n.Hidden), cachedPieces: make([][2][8]bitboard.Set, entries),
	}
	for i := range entries {
		copy(e.cachedSums[i*n.Hidden:], n.InputBias)
	}
	return e
}

// Network returns the network that e runs.
func (e *Evaluator) Network() *Network { return e.net }

// Reset starts a new line at p.
func (e *Evaluator) Reset(p *chess.Position) {
	e.ply = 0
	for side := range chess.Color(2) {
		e.plies[0].views[side] = e.net.ViewOf(side, p.King(side))
		e.refresh(p, side, nil)
	}
}

// Push extends the line by the legal move m, played in p. A null move needs no Push.
func (e *Evaluator) Push(p *chess.Position, m chess.Move) {
	c := &e.plies[uint8(e.ply+1)]
	c.views, c.summed, c.adds, c.subs = e.plies[uint8(e.ply)].views, [2]bool{}, 1, 1
	e.ply++

	us, to := p.Turn(), m.To()
	piece := p.PieceAt(m.From())
	c.removed[0] = featureOf(piece, m.From())
	switch captured := p.PieceAt(to); {
	case p.IsCastling(m):
		rook := chess.NewPiece(us, chess.Rook)
		rookFrom, kingTo, rookTo := p.CastlingSquares(m)
		to, c.removed[1], c.added[1], c.adds, c.subs = kingTo, featureOf(rook, rookFrom), featureOf(rook, rookTo), 2, 2
	case captured != chess.NoPiece:
		c.removed[1], c.subs = featureOf(captured, to), 2
	case p.IsEnPassant(m):
		c.removed[1], c.subs = featureOf(chess.NewPiece(us.Other(), chess.Pawn), to^8), 2
	}
	if piece.Type() == chess.King {
		c.views[us] = e.net.ViewOf(us, to)
	} else if t := m.Promotion(); t != chess.NoPieceType {
		piece = chess.NewPiece(us, t)
	}
	c.added[0] = featureOf(piece, to)
}

// Pop undoes the last Push.
func (e *Evaluator) Pop() { e.ply-- }

// Evaluate returns the score of p, the end of the line, for the side to move.
func (e *Evaluator) Evaluate(p *chess.Position) int {
	n, us := e.net, p.Turn()
	bucket := n.OutputBucket(p.Occupied().Count())
	sum := e.forward(p, us, &n.OutputWeights[2*bucket*n.Hidden]) + e.forward(p, us.Other(), &n.OutputWeights[(2*bucket+1)*n.Hidden])
	return n.score(sum, bucket)
}

func (e *Evaluator) sum(ply int, side chess.Color) *int16 {
	return &e.sums[(2*ply+int(side))*e.net.Hidden]
}

// forward brings one side's accumulator up to date and returns its part of the output.
func (e *Evaluator) forward(p *chess.Position, side chess.Color, output *int16) int32 {
	side &= 1
	view, ply := e.plies[uint8(e.ply)].views[side], e.ply
	for !e.plies[uint8(ply)].summed[side] {
		if ply--; e.plies[uint8(ply)].views[side] != view {
			return e.refresh(p, side, output)
		}
	}
	if ply == e.ply {
		return e.accumulate(e.sum(ply, side), e.sum(ply, side), 0, 0, output)
	}
	// The plies on the way are kept, because their other moves will need them.
	for width := e.net.Hidden; ; {
		ply++
		c := &e.plies[uint8(ply)]
		c.summed[side] = true
		e.adds[0], e.adds[1] = uint32(view.row(c.added[0])*width), uint32(view.row(c.added[1])*width)
		e.subs[0], e.subs[1] = uint32(view.row(c.removed[0])*width), uint32(view.row(c.removed[1])*width)
		if ply == e.ply {
			return e.accumulate(e.sum(ply, side), e.sum(ply-1, side), int(c.adds), int(c.subs), output)
		}
		e.accumulate(e.sum(ply, side), e.sum(ply-1, side), int(c.adds), int(c.subs), nil)
	}
}

// refresh is forward for a side whose view has changed. It starts from the last position seen in the
// same view, which usually differs by a few pieces.
func (e *Evaluator) refresh(p *chess.Position, side chess.Color, output *int16) int32 {
	c, width := &e.plies[uint8(e.ply)], e.net.Hidden
	view := c.views[side]
	entry := int(view>>7)*4 + int(view&1)*2 + int(side)
	cached, adds, subs := &e.cachedPieces[entry], 0, 0
	for color := range chess.Color(2) {
		for t := chess.Pawn; t <= chess.King; t++ {
			piece, then, now := chess.NewPiece(color, t), cached[color][t], p.Pieces(color, t)
			for b := now &^ then; b != 0; b = b.Rest() {
				e.adds[adds] = uint32(view.Row(piece, b.First()) * width)
				adds++
			}
			for b := then &^ now; b != 0; b = b.Rest() {
				e.subs[subs] = uint32(view.Row(piece, b.First()) * width)
				subs++
			}
			cached[color][t] = now
		}
	}
	sum := &e.cachedSums[entry*width]
	e.accumulate(sum, sum, adds, subs, nil)
	c.summed[side] = true
	return e.accumulate(e.sum(e.ply, side), sum, 0, 0, output)
}
