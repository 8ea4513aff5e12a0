package search

import (
	"context"
	"slices"

	"github.com/framchess/fram/internal/search/hashtable"
	"github.com/framchess/fram/internal/search/mate"
)

// proof is the exact solver's part in a search. Pruning can hide a quiet mate in two for a dozen plies,
// and the solver finds it in a hundred nodes. Only worker 0 touches it.
type proof struct {
	promised int  // the moves left of a mate that the last search proved
	cleared  int  // there is no mate in this many moves
	line     Line // the shortest mate, once it has moves
}

const maxProofNodes = 50_000

// proveShortMate gives the solver a few of the nodes after every fourth iteration. A mate that has been
// proved may have begun with a sacrifice, so the next search looks for the rest at once, and harder.
func (w *worker) proveShortMate() {
	if w.proof.line.Moves != nil || isDecisive(w.roots[0].score) {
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
		line := solver.MainLine(context.Background(), problem, result.Keys[0], result.Mate)
		w.proof.line = Line{Moves: line, Score: Mate - len(line), Bound: hashtable.Exact, SelDepth: len(line)}
	}
}

// lead puts the proved mate first among the lines, unless the search has found as good a one.
func (p *proof) lead(lines []Line) []Line {
	if p.line.Moves == nil || lines[0].Score >= p.line.Score {
		return lines
	}
	first := p.line
	first.Moves = slices.Clone(first.Moves)
	first.Depth = lines[0].Depth
	count := len(lines)
	others := slices.DeleteFunc(lines, func(l Line) bool { return l.Moves[0] == first.Moves[0] })
	return append([]Line{first}, others...)[:count]
}
