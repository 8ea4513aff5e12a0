package search

import (
	"context"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search/hashtable"
	"github.com/framchess/fram/internal/search/mate"
)

// proof is the exact solver's part in a search. Pruning can hide a quiet mate in two for a dozen plies,
// and the solver finds it in a hundred nodes. Only worker 0 touches it.
type proof struct {
	promised int  // the moves left of a mate that the last search proved
	cleared  int  // there is no mate in this many moves
	line     Line // the shortest mate that is known, for either side, once it has moves
	shortest bool // there is none shorter
}

const maxProofNodes = 50_000

// proveShortMate gives the solver a few of the nodes after every fourth iteration. A mate that has been
// proved may have begun with a sacrifice, so the next search looks for the rest at once, and harder.
func (w *worker) proveShortMate() {
	if w.proof.shortest || isDecisive(w.roots[0].score) {
		return
	}
	problem := mate.Problem{Position: w.root, Game: w.game, Among: w.moves, AnyKey: true}
	limit := w.limits.Nodes
	switch {
	case w.rootDepth == 1 && w.proof.promised > 0:
		problem.Moves = w.proof.promised
		problem.MaxNodes = 2 * maxProofNodes
		if limit > 0 {
			problem.MaxNodes = min(problem.MaxNodes, limit/3+1)
		}
	case w.rootDepth%4 == 0 && w.rootDepth <= 12:
		problem.Moves = min(w.rootDepth/4+1, w.proof.cleared+2)
		problem.MaxNodes = 500 + min(w.nodes/64, maxProofNodes)
		if limit > 0 {
			problem.MaxNodes = min(problem.MaxNodes, limit/64+1) // or it would take a tenth of a short search
		}
	default:
		return
	}
	if limit > 0 && w.totalNodes()+2*problem.MaxNodes > limit {
		return
	}
	var solver mate.Solver
	result := solver.Solve(context.Background(), problem)
	w.nodes += result.Nodes
	w.proof.cleared = max(w.proof.cleared, result.Cleared)
	if result.Mate > 0 {
		w.proof.offer(solver.MainLine(context.Background(), problem, result.Keys[0], result.Mate), 1)
		w.proof.shortest = true
	}
}

// offer keeps a line that ends in mate, unless a shorter one is known. sign is 1 if the mover gives it.
func (p *proof) offer(moves []chess.Move, sign int) {
	if p.line.Moves == nil || len(moves) < len(p.line.Moves) {
		p.line = Line{Moves: moves, Score: sign * (Mate - len(moves)), Bound: hashtable.Exact, SelDepth: len(moves)}
	}
}

// lead puts the proved mate first among the lines, unless the search has found as short a one.
func (p *proof) lead(lines []Line) []Line {
	found := lines[0].Score
	if p.line.Score < 0 {
		found = -found
	}
	if p.line.Moves == nil || found >= abs(p.line.Score) {
		return lines
	}
	first := p.line
	first.Moves = slices.Clone(first.Moves)
	first.Depth = lines[0].Depth
	count := len(lines)
	others := slices.DeleteFunc(lines, func(l Line) bool { return l.Moves[0] == first.Moves[0] })
	return append([]Line{first}, others...)[:count]
}
