package puzzle

import (
	"fmt"
	"slices"

	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/tactic"
)

// Winning chances after the solution.
const (
	crushingChances  = 90
	advantageChances = 65
)

// describe sets the goal and the themes from the solution, and from the search of its first move.
func (p *Puzzle) describe(first review.Choice) {
	moves := p.Solution.Moves
	length := (len(moves) + 1) / 2
	end := p.Position
	for _, m := range moves {
		end.Make(m)
	}
	switch {
	case end.IsCheckmate():
		p.Goal, p.Themes = fmt.Sprint("mate in ", length), []string{"mate", fmt.Sprint("mateIn", length)}
	case first.Best >= crushingChances:
		p.Goal, p.Themes = "win", []string{"crushing"}
	case first.Best >= advantageChances:
		p.Goal, p.Themes = "gain the advantage", []string{"advantage"}
	default:
		p.Goal, p.Themes = "hold the game", []string{"equality"}
	}
	p.Themes = append(p.Themes, [...]string{1: "oneMove", "short", "long", "veryLong"}[length], string(review.PhaseOf(&p.Position)))
	for _, t := range tactic.Find(p.before, p.last, p.Position, moves) {
		p.Themes = append(p.Themes, string(t.Motif))
	}
	slices.Sort(p.Themes)
}
