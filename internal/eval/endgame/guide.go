package endgame

import (
	"cmp"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/endgame/internal/bitbase"
	"github.com/framchess/fram/syzygy"
)

// Guide knows the way where the bitbases know only the result: it counts the plies to the next mate,
// capture or pawn's move. It works them out when asked, and keeps the last lot. The zero value is ready.
type Guide struct {
	solver *bitbase.Solver
}

const (
	// never is the distance of what is not won, and exceeds all others.
	never = 1 << 10

	// So near the end of a phase all ways share a rank: a search can tell a quick mate from a quick capture.
	nearPlies = 13
)

// Guides reports whether p is an ending that a Guide may rank.
func Guides(p *chess.Position) bool {
	if p.Occupied().Count() > 4 {
		return false
	}
	_, ok := favourite(p)
	return ok
}

// favourite returns the side that wins by the bitbases, or has a bishop and a minor piece against a bare king.
func favourite(p *chess.Position) (chess.Color, bool) {
	if p.CastlingRooks() != 0 {
		return chess.White, false
	}
	bishops := p.ByType(chess.Bishop)
	for _, c := range [2]chess.Color{chess.White, chess.Black} {
		minors := p.Side(c) & (bishops | p.ByType(chess.Knight))
		if minors.Many() && bishops != 0 || IsFew(p) && wins(p, c) {
			return c, true
		}
	}
	return chess.White, false
}

// RankMoves ranks the given legal moves of a position for which Guides holds, the best first. Any move of
// the highest rank wins, if the 50-move rule leaves the time; the loser's best hold out longest. What the
// favourite does not win counts as a draw. repeated is as in syzygy.RankOptions.
//
// hasTime is asked before each step of the work. If it says no, the moves are ranked by their results
// alone, or not at all where there is no bitbase, and the next call goes on from there.
func (g *Guide) RankMoves(p *chess.Position, moves []chess.Move, repeated bool, hasTime func() bool) []syzygy.RankedMove {
	winner, _ := favourite(p)
	d := duelOf(p, winner)
	g.solve(d.Phase(d.at), hasTime)
	if d.Allied && !g.solver.IsDone() {
		return nil
	}

	// Against a bare king, pieces count the plies to the mate itself.
	toMate := p.ByType(chess.Pawn) == 0 && !p.Side(winner.Other()).Many()
	near := nearPlies
	if toMate || repeated || p.HalfmoveClock()+nearPlies >= 100 {
		near = 0
	}
	ranked := make([]syzygy.RankedMove, len(moves))
	for i, m := range moves {
		ranked[i].Move = m
		switch plies := max(g.pliesBy(p, m, winner), near); {
		case plies >= never:
		case p.Turn() == winner:
			ranked[i].Result, ranked[i].Rank = syzygy.Win, never-plies
		default:
			ranked[i].Result, ranked[i].Rank = syzygy.Loss, plies-never
		}
	}
	slices.SortStableFunc(ranked, func(a, b syzygy.RankedMove) int { return cmp.Compare(b.Rank, a.Rank) })
	return ranked
}

func (g *Guide) solve(phase bitbase.Phase, hasTime func() bool) {
	if g.solver == nil || g.solver.Phase != phase {
		g.solver = bitbase.NewSolver(phase, storedWins)
	}
	for !g.solver.IsDone() && hasTime() {
		g.solver.Step()
	}
}

// pliesBy returns the length of the rest of the phase if m is its first ply, or at least never.
func (g *Guide) pliesBy(p *chess.Position, m chess.Move, winner chess.Color) int {
	var next chess.Position
	p.MakeInto(&next, m)
	switch {
	case next.HalfmoveClock() > 0 && g.solver.IsDone():
		return 1 + g.plies(&next, winner)
	case wins(&next, winner):
		return 1
	}
	return never
}

func (g *Guide) plies(p *chess.Position, winner chess.Color) int {
	if p.Turn() == winner {
		least := never
		for m := range p.Moves() {
			least = min(least, g.pliesBy(p, m, winner))
		}
		return least
	}
	d := duelOf(p, winner)
	if plies, lost := g.solver.Plies(d.at, d.enemyKing); lost {
		return plies
	}
	return never
}
