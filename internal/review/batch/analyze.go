package batch

import (
	"bufio"
	"context"
	"fmt"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/output"
)

// DefaultPositionNodes is the search of each position in a file of them, when Options set no limit.
const DefaultPositionNodes = 500_000

// AnalyzePosition searches one position, and commits the output. An interrupted search gives its best so far.
func AnalyzePosition(ctx context.Context, e *engine.Engine, p chess.Position, options review.Options, out output.Output) error {
	result, err := e.Search(ctx, chess.NewGameFrom(p), options.Limits())
	if err != nil {
		return err
	}
	if err := out.Position(review.NewAnalysis(epd.Record{Position: p}, result)); err != nil {
		return err
	}
	return out.End(nil, true)
}

// Analyze reviews the games in the files, or searches their positions, and commits the outputs. Lines
// is the number of moves that the engines are set to rank, which only positions can show.
func (b *Batch) Analyze(paths []string, lines int, out *output.Set) error {
	read := func(path string, in *bufio.Reader) error {
		unit := "games"
		if input.HoldsPositions(path, in) {
			unit = "positions"
		}
		if b.unit == "" {
			b.unit = unit
		}
		switch {
		case unit != b.unit:
			b.Files.Fail(path, fmt.Errorf("it holds %s but an earlier file holds %s; analyse them in separate runs", unit, b.unit))
			return nil
		case unit == "positions" && b.Player != nil:
			return cli.Usagef("--player needs games, but %s holds positions", cli.InputName(path))
		case unit == "positions":
			return b.analyzePositions(path, in, out)
		case lines > 1:
			return cli.Usagef("--lines is for positions, but %s holds games", cli.InputName(path))
		}
		return b.eachGame(path, in, func(e entry) error { return b.reviewGame(e, out) })
	}
	return b.run(paths, read, func(complete bool) error { return out.End(b.Player, complete) })
}

func (b *Batch) reviewGame(e entry, out output.Output) error {
	return b.start(func(ctx context.Context) (func() error, error) {
		report, err := review.Game(ctx, b.Engines, e.game, b.Options)
		return func() error {
			if b.Player != nil {
				b.Player.Add(e.source, report, e.color)
			}
			return out.Game(e.source, report)
		}, err
	})
}

func (b *Batch) analyzePositions(path string, in *bufio.Reader, out output.Output) error {
	options := b.Options
	if !options.HasLimit() {
		options.Nodes = DefaultPositionNodes
	}
	return b.Files.Positions(path, in, func(record epd.Record) error {
		return b.start(func(ctx context.Context) (func() error, error) {
			analysis, err := review.Position(ctx, b.Engines, record, options)
			b.Files.Bar.Add(1)
			return func() error { return out.Position(analysis) }, err
		})
	})
}
