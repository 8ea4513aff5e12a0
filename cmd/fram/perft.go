package main

import (
	"math"
	"strconv"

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
		RunE: f.run,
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

func (f *perftFlags) run(cmd *cobra.Command, args []string) error {
	suite := cmd.Flags().Changed("suite")
	switch {
	case f.options.Threads < 1:
		return cli.Usagef("want 1 to %d threads, not %d", perft.MaxThreads, f.options.Threads)
	case suite && len(args) > 0:
		return cli.Usagef("--suite takes its depths from the file; limit them with --max-nodes")
	case !suite && cmd.Flags().Changed("max-nodes"):
		return cli.Usagef("--max-nodes needs --suite")
	case !suite && len(args) != 1:
		return cli.Usagef("want one depth, as in \"fram perft 5\"; a FEN goes in quotes after --fen")
	}
	counter, err := perft.New(f.options)
	if err != nil {
		return &cli.UsageError{Err: err}
	}
	defer counter.Close()
	if suite {
		return f.checkSuite(cmd, counter)
	}
	depth, err := strconv.Atoi(args[0])
	if err != nil || depth < 0 || depth > perft.MaxDepth {
		return cli.Usagef("want a depth from 0 to %d, not %.20q", perft.MaxDepth, args[0])
	}
	pos, err := input.Position(cmd.ErrOrStderr(), f.fen)
	if err != nil {
		return err
	}
	return counter.PrintCount(cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr(), pos, depth, f.divide)
}

func (f *perftFlags) checkSuite(cmd *cobra.Command, counter *perft.Counter) error {
	in, err := cli.Open(cmd, f.suite)
	if err != nil {
		return err
	}
	defer in.Close()
	if !cmd.Flags().Changed("max-nodes") {
		f.maxNodes = math.MaxUint64
	}
	return counter.PrintCheck(cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr(), in, cli.InputName(f.suite), f.maxNodes)
}
