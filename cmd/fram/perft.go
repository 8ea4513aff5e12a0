package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/front/perft"
)

type perftFlags struct {
	options    perft.Options
	fen, suite string
	divide     bool
	maxNodes   uint64
}

func newPerftCommand() *cobra.Command {
	var f perftFlags
	cmd := &cobra.Command{
		Use:   "perft {DEPTH | --suite FILE}",
		Short: "Count the legal move sequences from a position",
		Long: `Count the sequences of DEPTH legal moves from a position. The counts are well
known, so they test a move generator and measure its speed.

A suite has lines of the form "FEN ;D1 20 ;D2 400", or blocks of the lines
"id NAME", "epd FEN" and "perft DEPTH NODES". A wrong count or a malformed FEN
fails the check. A position that cannot be played from, such as one with no
king, is reported and skipped.`,
		Example: `  fram perft 6
  fram perft 4 --divide --fen "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"
  fram perft 8 --threads 8 --hash 1024
  fram perft --suite standard.epd --max-nodes 10000000`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch suite := cmd.Flags().Changed("suite"); {
			case f.options.Threads < 1:
				return cli.Usagef("want 1 to %d threads, not %d", perft.MaxThreads, f.options.Threads)
			case suite && len(args) > 0:
				return cli.Usagef("--suite takes its depths from the file; limit them with --max-nodes")
			case suite:
				return f.checkSuite(cmd)
			case cmd.Flags().Changed("max-nodes"):
				return cli.Usagef("--max-nodes needs --suite")
			case len(args) != 1:
				return cli.Usagef("want one depth, as in \"fram perft 5\"; a FEN goes in quotes after --fen")
			}
			return f.count(cmd, args[0])
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.fen, "fen", chess.StartFEN, "the position, as `FEN`")
	flags.BoolVar(&f.divide, "divide", false, "show the count below each first move")
	flags.IntVar(&f.options.Threads, "threads", 1, "count on `N` threads")
	flags.IntVar(&f.options.HashMB, "hash", 0, "remember counts in a table of `MB` megabytes")
	flags.BoolVar(&f.options.ListLeaves, "list-leaves", false, "generate every move of the last ply instead of only counting them")
	flags.StringVar(&f.suite, "suite", "", "check the counts in `FILE` (- for standard input)")
	flags.Uint64Var(&f.maxNodes, "max-nodes", 0, "skip a suite's counts above `N` (default: no limit)")
	cmd.MarkFlagsMutuallyExclusive("suite", "fen")
	cmd.MarkFlagsMutuallyExclusive("suite", "divide")
	return cmd
}

func (f *perftFlags) count(cmd *cobra.Command, depthText string) error {
	depth, err := strconv.Atoi(depthText)
	if err != nil || depth < 0 || depth > perft.MaxDepth {
		return cli.Usagef("want a depth from 0 to %d, not %.20q", perft.MaxDepth, depthText)
	}
	pos, err := input.Position(cmd.ErrOrStderr(), f.fen)
	if err != nil {
		return err
	}
	bar := cli.NewProgress(cmd.ErrOrStderr(), 100, "perft")
	defer bar.Close()
	f.options.Progress = func(done, total int) { bar.Set(int64(100 * done / total)) }
	counter, err := perft.New(f.options)
	if err != nil {
		return &cli.UsageError{Err: err}
	}

	began, nodes := time.Now(), uint64(1)
	var report strings.Builder
	if depth > 0 {
		branches, err := counter.Divide(cmd.Context(), pos, depth)
		if err != nil {
			return err
		}
		nodes = perft.Total(branches)
		if f.divide {
			for _, b := range branches {
				fmt.Fprintf(&report, "%v: %d\n", b.Move, b.Nodes)
			}
		}
	}
	bar.Close()
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s%s\n", &report, perftRate(nodes, began))
	return err
}

func perftRate(nodes uint64, began time.Time) string {
	seconds := max(time.Since(began), time.Microsecond).Seconds()
	return fmt.Sprintf("%d nodes %.0f nps %.3f s", nodes, float64(nodes)/seconds, seconds)
}

func (f *perftFlags) checkSuite(cmd *cobra.Command) error {
	counter, err := perft.New(f.options)
	if err != nil {
		return &cli.UsageError{Err: err}
	}
	in, err := cli.Open(cmd, f.suite)
	if err != nil {
		return err
	}
	defer in.Close()
	name := cli.InputName(f.suite)
	cases, err := perft.ReadSuite(in)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if !cmd.Flags().Changed("max-nodes") {
		f.maxNodes = math.MaxUint64
	}

	bar := cli.NewProgress(cmd.ErrOrStderr(), int64(len(cases)), "positions")
	defer bar.Close()
	began := time.Now()
	var tally perft.Tally
	for _, c := range cases {
		notes, err := counter.Check(cmd.Context(), c, f.maxNodes, &tally)
		if err != nil {
			return err
		}
		for _, note := range notes {
			bar.Clear()
			cmd.PrintErrf("%s: %s\n", name, note)
		}
		bar.Add(1)
	}
	bar.Close()
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%d positions, %d refused; %d counts right, %d wrong, %d over the limit\n%s\n",
		len(cases), tally.Refused, tally.Right, tally.Wrong, tally.Skipped, perftRate(tally.Nodes, began))
	switch {
	case tally.Wrong > 0:
		return fmt.Errorf("%s: %d of the counts failed", name, tally.Wrong)
	case tally.Right == 0:
		return errors.New(name + ": no count was checked")
	}
	return err
}
