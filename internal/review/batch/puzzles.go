package batch

import (
	"bufio"
	"context"
	"errors"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/output"
	"github.com/framchess/fram/internal/review/puzzle"
)

// Puzzles makes puzzles from the mistakes in the files' games, each position once, and commits them.
func (b *Batch) Puzzles(paths []string, refutations bool, out *output.Puzzles) error {
	seen := map[uint64]bool{}
	unfit := 0
	write := func(puzzles []puzzle.Puzzle) error {
		puzzles = slices.DeleteFunc(puzzles, func(p puzzle.Puzzle) bool { return seen[p.Position.Key()] })
		for _, p := range puzzles {
			seen[p.Position.Key()] = true
			if out.HasCSV() && !p.FitsCSV() {
				unfit++
			}
		}
		return out.Write(puzzles)
	}
	read := b.onlyGames(func(e entry) error {
		options := puzzle.Options{Search: b.Options, Refutations: refutations}
		if b.Player != nil {
			options.Sides = []chess.Color{e.color}
		}
		return b.start(func(ctx context.Context) (func() error, error) {
			report, err := review.Game(ctx, b.Engines, e.game, b.Options)
			if err != nil {
				return nil, err
			}
			puzzles, err := puzzle.FromGame(ctx, b.Engines, report, options)
			return func() error { return write(puzzles) }, err
		})
	})
	return b.run(paths, read, func(bool) error {
		b.say("%s from %s", review.Count(len(seen), "puzzle", "puzzles"), review.Count(b.written, "game", "games"))
		if unfit > 0 {
			b.say("warning: the CSV lacks %d of them: its rows start with the opponent's move, and the game has none", unfit)
		}
		return out.End()
	})
}

// onlyGames returns a reader of files that must hold games.
func (b *Batch) onlyGames(visit func(entry) error) func(string, *bufio.Reader) error {
	b.unit = "games"
	return func(path string, in *bufio.Reader) error {
		if input.HoldsPositions(path, in) {
			b.Files.Fail(path, errors.New("it holds positions, and this command needs games"))
			return nil
		}
		return b.eachGame(path, in, func(e entry) error {
			if b.Player != nil {
				b.Player.Match(e.game.Tags.Get([2]string{"White", "Black"}[e.color]))
			}
			return visit(e)
		})
	}
}
