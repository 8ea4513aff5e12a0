package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/eval/classic"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/tune"
	"github.com/framchess/fram/internal/sys/atomicfile"
)

// maxTuningPositions would take about 50 GiB.
const maxTuningPositions = 100_000_000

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
			switch {
			case positions > maxTuningPositions:
				return cli.Usagef("--positions is %d, but the limit is %d", positions, maxTuningPositions)
			case o.Epochs < 1 || o.Epochs > 10000:
				return cli.Usagef("--epochs is %d, but must be from 1 to 10000", o.Epochs)
			case !(o.Result >= 0 && o.Result <= 1):
				return cli.Usagef("--result-share is %v, but must be from 0 to 1", o.Result)
			case !(o.Rate > 0 && o.Rate <= 100):
				return cli.Usagef("--rate is %v, but must be above 0 and at most 100", o.Rate)
			case !(o.Prior >= 0.01):
				return cli.Usagef("--prior is %v, but must be at least 0.01", o.Prior)
			case o.Threads < 0:
				return cli.Usagef("--threads is %d, but must not be negative", o.Threads)
			case output == "" || output == "-":
				return cli.Usagef("--output needs the name of a file")
			case o.Threads == 0:
				o.Threads = runtime.GOMAXPROCS(0)
			}
			o.Positions = int(positions)
			files, err := games.Find(args)
			if err != nil {
				return err
			}
			if err := cli.CheckOutputs(cmd, files, output); err != nil {
				return err
			}
			return runClassic(cmd, files, output, o)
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

func runClassic(cmd *cobra.Command, files []string, output string, o tune.Options) error {
	// The heap is nearly all traced positions, so the usual room for garbage would double it.
	defer debug.SetGCPercent(debug.SetGCPercent(10))

	file, err := atomicfile.Create(output)
	if err != nil {
		return err
	}
	defer file.Abort()

	log := cmd.ErrOrStderr()
	bar := cli.NewProgress(log, int64(o.Positions), "sampling")
	data, err := tune.Load(cmd.Context(), files, o, func(added int) { bar.Add(int64(added)) })
	bar.Close()
	if err != nil {
		return err
	}
	train, heldOut := data.Size()
	if train+heldOut < o.Positions*9/10 {
		fmt.Fprintf(log, "The games gave only %d of the %d positions asked for.\n", train+heldOut, o.Positions)
	}

	bar = cli.NewProgress(log, int64(o.Epochs), "tuning")
	weights, err := tune.Fit(cmd.Context(), data, o, func(e tune.Epoch) {
		bar.Clear()
		fmt.Fprintf(log, "epoch %3d  training %.6f  held out %.6f\n", e.Number, e.Train, e.HeldOut)
		bar.Add(1)
	})
	bar.Close()
	if err != nil {
		return err
	}

	loss, inUse := data.Loss(weights), classic.Tuned()
	source, err := tune.Source(weights, fmt.Sprintf("It was tuned on %d positions for %d epochs, to a held-out loss of %.6f.", train, o.Epochs, loss))
	if err != nil {
		return err
	}
	if _, err := file.Write(source); err != nil {
		return err
	}
	if err := file.Commit(); err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "weights    %s, %d pairs\npositions  %d, and %d held out\nloss       %.6f held out; the weights in use have %.6f\n",
		output, classic.Count, train, heldOut, loss, data.Loss(&inUse))
	return err
}
