package search

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search/mate"
)

// A hunt may spend this many times the search's nodes, divided by the square of its cost. In ordinary
// positions the cost soon runs into hundreds, and both hunts together take a hundredth of the time.
const (
	huntAllowance    = 600
	winningAllowance = 10_000 // for a side that is this far ahead, and has little else to think about
	winningScore     = 1000
)

// startHunts readies a hunt for each side's mates.
func (r *run) startHunts() {
	for side := range chess.Color(2) {
		r.hunts[side].Start(&r.root, side, r.earlier, r.moves)
	}
}

// huntMates lets proof-number search look for the long mates that pruning hides. Only worker 0 may call it.
func (w *worker) huntMates() {
	score, us := w.roots[0].score, w.root.Turn()
	if w.ranked != nil {
		return // the tablebases know better
	}
	if !isLoss(score) {
		w.hunt(&w.hunts[us], score, 1)
	}

	// That every move is mated would say nothing of the other lines.
	if !isWin(score) && w.lines == 1 {
		w.hunt(&w.hunts[us.Other()], -score, -1)
	}
}

// hunt runs h for as long as it looks promising. score is the attacker's, and sign is 1 if that is the mover.
func (w *worker) hunt(h *mate.Hunt, score, sign int) {
	for !w.halted && !h.Over() && (h.Following() || w.isPromising(h, score)) {
		before := h.Nodes()
		h.Run(min(16+before/8, pollInterval))
		w.nodes += h.Nodes() - before
		w.poll()
	}
	if moves := h.Line(); moves != nil {
		w.proof.offer(moves, sign)
	}
}

func (w *worker) isPromising(h *mate.Hunt, score int) bool {
	const tooSoon = 2000 // nodes, for even a glance to be a small share
	allowance, share := float64(huntAllowance), uint64(12)
	if score >= winningScore || h.Line() != nil {
		allowance, share = winningAllowance, 4
	}
	cost := float64(h.Cost())
	return w.nodes >= tooSoon && h.Nodes() < w.nodes/share && float64(h.Nodes())*cost*cost < allowance*float64(w.nodes)
}
