package main

import (
	"errors"
	"math"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/openbench"
	"github.com/framchess/fram/internal/front/openings"
	"github.com/framchess/fram/internal/front/spsa"
)

func newTuneCommand() *cobra.Command {
	var run spsa.Run
	var only string
	var nudge int
	cmd := &cobra.Command{
		Use:    "tune BOOK.epd -o RUN.json",
		Short:  "Tune the search's parameters in self-play; run it again to resume",
		Hidden: len(openbench.SPSAInputs()) == 0,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			err := errors.Join(cli.Within("pairs", run.Pairs, 1, math.MaxInt32), cli.Within("jobs", run.Jobs, 1, 1024),
				cli.Within("nodes", int64(run.Nodes), 1, math.MaxInt64), cli.Within("nudge", nudge, 1, 50))
			if err != nil {
				return err
			}
			run.Nudge = float64(nudge) / 100
			run.Parameters, err = spsa.Parameters(only)
			if err != nil {
				return err
			}
			run.Program, err = os.Executable()
			if err != nil {
				return err
			}
			book, err := cli.Open(cmd, args[0])
			if err != nil {
				return err
			}
			defer book.Close()
			run.Book, err = openings.Read(book, cli.InputName(args[0]))
			if err != nil {
				return err
			}
			return run.Play(cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringVarP(&run.Path, "output", "o", "", "keep the run in `FILE`")
	cmd.Flags().IntVar(&run.Pairs, "pairs", 10_000, "play `N` pairs of games in all")
	cmd.Flags().Uint64Var(&run.Nodes, "nodes", 12_000, "search `N` nodes for each move")
	cmd.Flags().StringVar(&run.Clock, "clock", "", "play on a clock instead, in `SECONDS` such as 2+0.02")
	cmd.Flags().Uint64Var(&run.Seed, "seed", 1, "the `SEED` of the openings and the nudges")
	cmd.Flags().IntVar(&nudge, "nudge", 100*spsa.DefaultNudge, "nudge each parameter by `PERCENT` of its range; short runs need more")
	cmd.Flags().StringVar(&only, "only", "", "tune only the parameters whose names match `REGEXP`")
	cmd.Flags().IntVarP(&run.Jobs, "jobs", "j", runtime.GOMAXPROCS(0), "play `N` games at once")
	cmd.MarkFlagsMutuallyExclusive("nodes", "clock")
	_ = cmd.MarkFlagRequired("output")
	return cmd
}
