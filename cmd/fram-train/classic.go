package main

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/tune"
)

func newClassicCommand() *cobra.Command {
	o := tune.Defaults()
	positions, output := sampleCount(o.Positions), ""
	cmd := &cobra.Command{
		Use:   "classic FILE|DIR... -o OUT.go",
		Short: "Tune the hand-written evaluation on games",
		Long: `Tune every weight of the hand-written evaluation on quiet positions from games,
and write the weights as Go source. To play with them, put the file in the place
of internal/eval/classic/tuned.go and build Fram again.

Tuning always starts from plain values, not from the weights in use. It keeps the
positions in memory: about 520 MiB for each million.`,
		Example: `  fram-train classic games -o internal/eval/classic/tuned.go
  fram-train classic games --positions 500K -o trial.go`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if output == "" || output == "-" {
				return cli.Usagef("--output needs the name of a file")
			}
			o.Positions = int(min(positions, math.MaxInt))
			if err := o.Validate(); err != nil {
				return err
			}
			files, err := games.Find(args)
			if err != nil {
				return err
			}
			if err := cli.CheckOutputs(cmd, files, output); err != nil {
				return err
			}
			return tune.Run(cmd.Context(), files, output, o, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&output, "output", "o", "", "write the weights to `FILE`")
	flags.Var(&positions, "positions", "sample this many positions, of which 4% are held out")
	flags.IntVar(&o.Epochs, "epochs", o.Epochs, "pass over the positions `N` times")
	flags.Float64Var(&o.Result, "result-share", o.Result, "the game result's `SHARE` of the target; the rest is the search's score")
	flags.Float64Var(&o.Rate, "rate", o.Rate, "the learning `RATE` at the start, in points of score")
	flags.Float64Var(&o.Prior, "prior", o.Prior, "expect weights within `POINTS` of their starting values")
	flags.Uint64Var(&o.Seed, "seed", o.Seed, "sample and shuffle with seed `N`")
	flags.IntVar(&o.Threads, "threads", 0, "use `N` threads (default: one for each core)")
	_ = cmd.MarkFlagRequired("output")
	return cmd
}
