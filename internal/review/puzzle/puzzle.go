// Package puzzle makes exercises from the mistakes in reviewed games.
package puzzle

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/material"
)

// A move is the one solution if, in winning chances,
const (
	leastLead    = 25 // it is this far ahead of the next best,
	mostSecond   = 70 // which does not win as well,
	leastChances = 40 // and it holds the game at least
)

const (
	longestSolution = 4 // moves of the solver
	shortMate       = 2 // is a solution even where slower moves win too
)

// Puzzle is a position with one solution.
type Puzzle struct {
	ID       string         `json:"id"`
	Position chess.Position `json:"fen"` // the solver is to move
	Goal     string         `json:"goal"`
	Solution review.Line    `json:"solution"` // the solver's moves and the replies, in turn
	Themes   []string       `json:"themes"`   // spelt as lichess spells them

	// The mistake that it comes from.
	Ply     int    `json:"ply"`
	Played  string `json:"played"` // in SAN
	Reason  string `json:"reason"`
	Refutes bool   `json:"refutes,omitzero"` // the solver answers the mistake, and does not replace it

	before  chess.Position // the position before the last move,
	last    chess.Move     // which is NoMove at the start of a game
	tags    map[string]string
	opening *review.Opening
}

// Options says which puzzles to make.
type Options struct {
	Search      review.Options
	Sides       []chess.Color // whose mistakes; nil for both
	Refutations bool          // also ask for the reply that punishes a mistake
}

// FromGame returns a puzzle for each mistake or blunder in whose place just one move would do.
func FromGame(ctx context.Context, engines *review.Engines, r *review.Report, options Options) ([]Puzzle, error) {
	if len(r.Moves) == 0 {
		return nil, nil
	}
	mk := &maker{ctx: ctx, engines: engines, search: options.Search, report: r, game: chess.NewGameFrom(r.Moves[0].Position)}
	for i := range r.Moves {
		m := &r.Moves[i]
		wanted := isGrave(m) && (options.Sides == nil || slices.Contains(options.Sides, m.Position.Turn()))
		if wanted {
			if err := mk.add(m, false); err != nil {
				return nil, err
			}
		}
		if err := mk.play(m.Move); err != nil {
			return nil, err
		}
		if wanted && options.Refutations {
			if err := mk.add(m, true); err != nil {
				return nil, err
			}
		}
	}
	return mk.puzzles, nil
}

// isGrave also takes a missed mate, which in a won game is only an inaccuracy.
func isGrave(m *review.Move) bool {
	return m.Judgement == review.Mistake || m.Judgement == review.Blunder || m.Cause == review.ByMate
}

// maker walks through one game.
type maker struct {
	ctx     context.Context
	engines *review.Engines
	search  review.Options
	report  *review.Report
	game    *chess.Game // so far
	last    chess.Move
	puzzles []Puzzle
}

func (mk *maker) play(m chess.Move) error {
	mk.last = m
	if m == chess.NoMove {
		return mk.game.Pass()
	}
	return mk.game.Play(m)
}

// add makes a puzzle of the current position, if it has one solution.
func (mk *maker) add(mistake *review.Move, refutes bool) error {
	p := Puzzle{
		Position: mk.game.Position(),
		Ply:      mistake.Ply,
		Played:   mistake.SAN,
		Reason:   mistake.Reason,
		Refutes:  refutes,
		before:   mk.game.PositionAt(max(0, mk.game.Len()-1)),
		last:     mk.last,
		tags:     mk.report.Tags,
		opening:  mk.report.Opening,
	}
	p.ID = fmt.Sprintf("F%.4x", sha256.Sum256([]byte(p.Position.ShredderFEN())))
	if p.Position.CountMoves() < 2 || slices.ContainsFunc(mk.puzzles, func(other Puzzle) bool { return other.ID == p.ID }) {
		return nil
	}
	// The solver sees no earlier moves, so the solution must not depend on them.
	game := chess.NewGameFrom(p.Position)
	first, err := review.Choose(mk.ctx, mk.engines, game, mk.search)
	if err != nil || !isUnique(first) || !refutes && first.Line[0] == mistake.Move {
		return err
	}
	moves, err := mk.solve(game, first)
	if err != nil || moves == nil || p.isPlainRecapture(moves) {
		return err
	}
	p.Solution = review.NewLine(p.Position, moves)
	p.describe(first)
	mk.puzzles = append(mk.puzzles, p)
	return nil
}

func isUnique(c review.Choice) bool {
	if c.BestMate > 0 && c.BestMate <= shortMate && c.SecondMate == 0 {
		return true
	}
	return len(c.Line) > 0 && c.Best >= leastChances && c.Second <= mostSecond && c.Best-c.Second >= leastLead
}

// solve follows the line for as long as each of the solver's moves is the only one, up to the mate or
// the gain. It returns nil for a mate that cannot be shown to its end.
func (mk *maker) solve(game *chess.Game, first review.Choice) ([]chess.Move, error) {
	plies := material.Follow(game.Position(), first.Line).Gain(2*longestSolution - 1).Plies
	if first.BestMate > 0 && first.BestMate <= longestSolution {
		plies = 2*first.BestMate - 1
	}
	var solution []chess.Move
	for c := first; ; {
		if err := game.Play(c.Line[0]); err != nil {
			return nil, err
		}
		solution = game.Moves()
		if len(solution)+2 > plies || len(c.Line) < 2 {
			break
		}
		if err := game.Play(c.Line[1]); err != nil {
			return nil, err
		}
		var err error
		c, err = review.Choose(mk.ctx, mk.engines, game, mk.search)
		if err != nil {
			return nil, err
		}
		if !isUnique(c) {
			break
		}
	}
	if first.Second > mostSecond && !game.Position().IsCheckmate() {
		return nil, nil
	}
	return solution, nil
}

// isPlainRecapture holds for a solution that only takes back what has just been traded.
func (p *Puzzle) isPlainRecapture(moves []chess.Move) bool {
	if len(moves) > 1 || p.last == chess.NoMove || p.last.To() != moves[0].To() {
		return false
	}
	return p.before.Captured(p.last).Value() >= p.Position.Captured(moves[0]).Value()
}
