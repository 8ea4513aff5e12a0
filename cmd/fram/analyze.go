package main

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/review"
)

type analyzeFlags struct {
	engineFlags
	text                   input.Options
	nodes                  uint64
	movetime, depth, lines int

	output, html, journal string
	json                  bool
	player, shard         string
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
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.movetime < 0 || f.depth < 0 {
				return cli.Usagef("--movetime and --depth cannot be negative")
			}
			if f.threads < 1 || f.threads > 1024 {
				return cli.Usagef("--threads must be from 1 to 1024")
			}
			if cmd.Flags().Changed("player") && strings.TrimSpace(f.player) == "" {
				return cli.Usagef("--player needs a name")
			}
			if input.IsFENArgument(args) {
				return analyzePosition(cmd, &f, strings.Join(args, " "))
			}
			if !cmd.Flags().Changed("threads") {
				f.threads = runtime.GOMAXPROCS(0)
			}
			if !cmd.Flags().Changed("hash") && f.movetime == 0 && f.depth == 0 && f.nodes <= 500_000 {
				f.hash = 16 // each engine clears its table often
			}
			return analyzeFiles(cmd, &f, args)
		},
	}
	f.register(cmd, 64)
	f.text.AddFlags(cmd)
	flags := cmd.Flags()
	flags.Lookup("threads").Usage = "use `N` threads; for files, all cores unless given"
	flags.IntVar(&f.movetime, "movetime", 0, "search each position for `MS` milliseconds (default 3000 for a FEN)")
	flags.Uint64Var(&f.nodes, "nodes", 0, fmt.Sprintf("search `N` nodes in each position (default %d for games, %d for EPD)", review.DefaultNodes, defaultEPDNodes))
	flags.IntVar(&f.depth, "depth", 0, "search each position `N` plies deep")
	flags.IntVar(&f.lines, "lines", 0, "show the best `N` moves (default 3 for a FEN, 1 for EPD)")
	flags.StringVarP(&f.output, "output", "o", "", "write annotated PGN, or EPD for positions, to `FILE`")
	flags.StringVar(&f.html, "html", "", "write a report with graphs and diagrams to `FILE`")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	flags.StringVar(&f.player, "player", "", "review only the games of the player `NAME`, and sum them up")
	flags.StringVar(&f.shard, "shard", "", cli.ShardUsage)
	flags.StringVar(&f.journal, "journal", "", "keep finished work in `FILE` until the run is complete (default: beside the output)")
	return cmd
}

func analyzePosition(cmd *cobra.Command, f *analyzeFlags, fen string) error {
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
	e, err := f.open("MultiPV=" + strconv.Itoa(f.lines))
	if err != nil {
		return err
	}
	defer func() { _ = e.Close() }()
	outputs, err := openOutputs(cmd, f, nil, nil)
	if err != nil {
		return err
	}
	defer outputs.abort()

	if f.movetime == 0 && f.depth == 0 && f.nodes == 0 {
		f.movetime = 3000
	}
	limits := engine.Limits{Nodes: f.nodes, Depth: f.depth, MoveTime: f.moveTime(), Analysis: true}
	result, err := e.Search(cmd.Context(), chess.NewGameFrom(p), limits)
	if err != nil {
		return err
	}
	analysis := review.NewAnalysis(epd.Record{Position: p}, result)
	if err := outputs.each(func(o review.Output) error { return o.Position(analysis) }); err != nil {
		return err
	}
	if err := outputs.commit(nil, true); err != nil || f.usesStdout() {
		return err
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), formatLines(analysis))
	return err
}

func (f *analyzeFlags) moveTime() time.Duration {
	return time.Duration(min(f.movetime, 1<<31-1)) * time.Millisecond
}

func (f *analyzeFlags) usesStdout() bool { return f.json || f.output == "-" || f.html == "-" }

func formatLines(a *review.Analysis) string {
	text := a.Position.Diagram() + "\n\n"
	if len(a.Lines) == 0 {
		return text + "The game is over: " + a.Position.Outcome().String() + "\n"
	}
	for _, line := range a.Lines {
		text += fmt.Sprintf("%7v  %s\n", line.Eval, line.Text)
	}
	return text + fmt.Sprintf("\nBest move: %s (depth %d, %d nodes)\n", a.Lines[0].SAN[0], a.Depth, a.Nodes)
}
