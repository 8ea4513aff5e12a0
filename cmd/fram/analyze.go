package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/batch"
	"github.com/framchess/fram/internal/review/output"
)

type analyzeFlags struct {
	reviewFlags
	lines               int
	output, html, shard string
	json                bool
}

func newAnalyzeCommand() *cobra.Command {
	var f analyzeFlags
	cmd := &cobra.Command{
		Use:     "analyze FEN | FILE...",
		Aliases: []string{"analyse"},
		Short:   "Show the best moves in a position, or review games",
		Long: `Given a FEN or "startpos", print the best lines. Scores are from White's side.

Given PGN files, review each game: mark inaccuracies, mistakes and blunders, say
what each one costs, add the better line, and rate both players' accuracy. The
annotated games go to standard output, unless a flag asks for something else.
Given EPD files, add the best line and its score to each position.

Files may be packed with gzip, zstd or bzip2; "-" is standard input. If a run
with -o, --html or --journal is interrupted, the same command resumes it.`,
		Example: `  fram analyze "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"
  fram analyze games.pgn --html review.html -o reviewed.pgn
  fram analyze games.pgn --player Tal
  fram analyze positions.epd --movetime 500 --json`,
		Args:    cobra.MinimumNArgs(1),
		PreRunE: f.check,
		RunE: func(cmd *cobra.Command, args []string) error {
			if input.IsFENArgument(args) {
				return f.analyzePosition(cmd, strings.Join(args, " "))
			}
			return f.analyzeFiles(cmd, args)
		},
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.Lookup("movetime").Usage += " (default 3000 for a FEN)"
	flags.Lookup("nodes").Usage += fmt.Sprintf(" (default %d for games, %d for EPD)", review.DefaultNodes, batch.DefaultPositionNodes)
	flags.Lookup("player").Usage += ", and sum them up"
	flags.Lookup("journal").Usage += " (default: beside the output)"
	flags.IntVar(&f.lines, "lines", 0, "show the best `N` moves (default 3 for a FEN, 1 for EPD)")
	flags.StringVarP(&f.output, "output", "o", "", "write annotated PGN, or EPD for positions, to `FILE`")
	flags.StringVar(&f.html, "html", "", "write a report with graphs and diagrams to `FILE`")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	flags.StringVar(&f.shard, "shard", "", cli.ShardUsage)
	return cmd
}

func (f *analyzeFlags) analyzeFiles(cmd *cobra.Command, paths []string) error {
	part, err := cli.Shard(f.shard)
	if err != nil {
		return err
	}
	fallback := output.NewNotation
	if f.output != "" || f.html != "" || f.player != "" {
		fallback = output.NewText
	}
	out, err := f.openOutputs(cmd, paths, fallback)
	if err != nil {
		return err
	}
	defer out.Abort()
	f.options = append([]string{"MultiPV=" + strconv.Itoa(cmp.Or(f.lines, 1))}, f.options...)
	return f.runBatch(cmd, func(b *batch.Batch) error {
		b.Shard = part
		return b.Analyze(paths, f.lines, out)
	})
}

func (f *analyzeFlags) analyzePosition(cmd *cobra.Command, fen string) error {
	if f.player != "" || f.shard != "" || f.journal != "" {
		return cli.Usagef("--player, --shard and --journal are for files, not for one position")
	}
	p, err := input.Position(cmd.ErrOrStderr(), fen)
	if err != nil {
		return err
	}
	if !cmd.Flags().Changed("lines") {
		f.lines = 3
	}
	if !f.limits().HasLimit() {
		f.movetime = 3000
	}
	e, err := f.open("MultiPV=" + strconv.Itoa(f.lines))
	if err != nil {
		return err
	}
	defer e.Close()
	out, err := f.openOutputs(cmd, nil, output.NewBoard)
	if err != nil {
		return err
	}
	defer out.Abort()
	return batch.AnalyzePosition(cmd.Context(), e, p, f.limits(), out)
}

// openOutputs opens what the flags ask for. If that leaves standard output free, it gets format.
func (f *analyzeFlags) openOutputs(cmd *cobra.Command, inputs []string, format output.Format) (*output.Set, error) {
	targets := output.Targets(f.output, f.html, f.json, format)
	if err := f.checkOutputs(cmd, inputs, output.Paths(targets)...); err != nil {
		return nil, err
	}
	return output.Open(cmd.OutOrStdout(), targets...)
}
