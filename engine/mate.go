package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search"
	"github.com/framchess/fram/internal/search/mate"
)

const (
	firstSlice = 20_000 // the ordinary search's nodes in the first turn
	solverLead = 8      // the solver's nodes for each of those

	// The solver's nodes, about ten seconds' worth, to prove that a mate in hand is the shortest.
	shortestProof = 100_000_000
)

// mateHunt is a search for a mate. The exact solver and the ordinary search take turns of growing
// length, since only the first can prove anything and only the second finds long mates.
type mateHunt struct {
	*Engine
	game     *chess.Game
	limits   Limits
	progress func(Info) // may be nil
	solver   *mate.Solver
	began    time.Time
	nodes    uint64
	best     Result // of the ordinary search
}

// asksForProof reports whether the limits are those of a problem, not of a move in a game.
func (l Limits) asksForProof() bool {
	return l.Mate > 0 && l.Depth == 0 && l.MoveTime >= 0 && l.Clock == nil && l.Ponder == nil
}

func (e *Engine) huntMate(ctx context.Context, game *chess.Game, limits Limits, progress func(Info)) Result {
	h := &mateHunt{Engine: e, game: game, limits: limits, progress: progress, began: time.Now()}
	if limits.MoveTime > 0 {
		var cancel context.CancelFunc
		overhead := time.Duration(e.overhead) * time.Millisecond
		ctx, cancel = context.WithTimeout(ctx, max(limits.MoveTime-overhead, limits.MoveTime/2))
		defer cancel()
	}
	var err error
	h.solver, err = mate.New(e.hash)
	if err != nil {
		h.solver = new(mate.Solver) // slower without a table, but as exact
	}
	defer h.solver.Close()

	for slice := uint64(firstSlice); ; slice *= 2 {
		h.search(ctx, slice)
		if h.best.Move == chess.NoMove {
			return h.best
		}
		budget := solverLead * slice
		found := h.best.Score.IsMate && h.best.Score.Mate > 0 && h.best.Score.Mate <= limits.Mate
		if found {
			budget = shortestProof
		}
		proof := h.prove(ctx, budget)
		switch {
		case proof.Mate > 0:
			return h.result(h.provedLines(ctx, proof))
		case proof.Complete:
			e.say(fmt.Sprintf("no mate in %d", proof.Cleared))
		case found:
			e.say(fmt.Sprintf("unknown whether a mate is shorter; there is none in %d", proof.Cleared))
		case ctx.Err() != nil || h.allowance(1) == 0:
			e.say(fmt.Sprintf("unknown whether there is a mate in %d; there is none in %d", limits.Mate, proof.Cleared))
		default:
			continue
		}
		return h.result(h.best.Lines)
	}
}

// allowance returns as many of the wanted nodes as the limit leaves.
func (h *mateHunt) allowance(wanted uint64) uint64 {
	if h.limits.Nodes == 0 {
		return wanted
	}
	return min(wanted, h.limits.Nodes-min(h.nodes, h.limits.Nodes))
}

// search gives the ordinary search a turn. It starts from depth 1 again, which only the table remembers.
func (h *mateHunt) search(ctx context.Context, nodes uint64) {
	root := h.game.Position()
	limits := Limits{Mate: h.limits.Mate, Nodes: h.allowance(nodes), Moves: h.limits.Moves, Analysis: true}
	result := h.think(ctx, h.game, &root, limits, func(info Info) {
		if h.progress != nil && info.Depth > h.best.Depth {
			info.Nodes += h.nodes
			info.Time = time.Since(h.began)
			h.progress(info)
		}
	})
	h.nodes += result.Nodes
	if result.Depth >= h.best.Depth || result.Score.IsMate {
		h.best = result
	}
}

func (h *mateHunt) problem() mate.Problem {
	return mate.Problem{
		Position: h.game.Position(), Game: h.game, Moves: h.limits.Mate, Among: h.limits.Moves,
		AnyKey: h.multiPV == 1, Threads: h.threads,
	}
}

func (h *mateHunt) prove(ctx context.Context, nodes uint64) mate.Result {
	problem := h.problem()
	problem.MaxNodes = h.allowance(nodes)
	if problem.MaxNodes == 0 {
		return mate.Result{}
	}
	proof := h.solver.Solve(ctx, problem)
	h.nodes += proof.Nodes
	return proof
}

// provedLines returns a line for each key, up to the number that MultiPV asks for.
func (h *mateHunt) provedLines(ctx context.Context, proof mate.Result) (lines []Line) {
	problem, plies := h.problem(), 2*proof.Mate-1
	for _, key := range proof.Keys[:min(len(proof.Keys), h.multiPV)] {
		lines = append(lines, Line{
			Moves: h.solver.MainLine(ctx, problem, key, proof.Mate),
			Score: newScore(search.Mate-plies, &problem.Position),
			Depth: max(plies, h.best.Depth), SelDepth: plies,
		})
	}
	if h.progress != nil {
		h.progress(h.result(lines).Info)
	}
	return lines
}

func (h *mateHunt) result(lines []Line) Result {
	info := h.best.Info
	info.Lines = lines
	info.Depth = lines[0].Depth
	info.Nodes = h.nodes
	info.Time = time.Since(h.began)
	return newResult(info)
}
