package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/gputrain"
	"github.com/framchess/fram/internal/learn/train"
	"github.com/framchess/fram/internal/sys/device"
)

func newNetCommand() *cobra.Command {
	o := train.Options{Recipe: train.DefaultRecipe(), PointSamples: 20e6}
	var initial string
	var choice device.Choice
	cmd := &cobra.Command{
		Use:   "net FILE|DIR... -o OUT.nnue",
		Short: "Train a network on games",
		Long: `Train a network on games.

As it goes, it replaces OUT.nnue with the network so far, OUT.svg with the loss
curve, and OUT.checkpoint with all that it needs to go on. After Ctrl-C or a
crash, the same command resumes from there and gives the same network as an
unbroken run. Of the settings that shape the network, only --samples may change.`,
		Example: `  fram-train net games -o fram.nnue
  fram-train net games -o wide.nnue --hidden 1024 --king-buckets 4 --samples 3G`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if initial != "" {
				if err := startFrom(cmd, &o, initial); err != nil {
					return err
				}
			}
			if err := o.Validate(); err != nil {
				return &cli.UsageError{Err: err}
			}
			if o.Threads < 0 {
				return cli.Usagef("--threads is %d, but must not be negative", o.Threads)
			}
			if slices.Contains(args, "-") {
				return cli.Usagef("training reads its games many times, so it cannot read standard input")
			}
			if o.Files, err = games.Find(args); err != nil {
				return err
			}
			if err := nameOutputs(cmd, &o); err != nil {
				return err
			}
			if gpu, err := choice.Open(cmd.ErrOrStderr()); err != nil {
				return err
			} else if gpu != nil {
				defer func() { _ = gpu.Close() }()
				o.Open = gputrain.Opener(gpu)
			}
			return runNet(cmd, o)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&o.Network, "output", "o", "", "write the network to `FILE`")
	addRecipeFlags(flags, &o.Recipe)
	flags.StringVar(&initial, "from", "", "start from the network in `FILE`, and take its shape")
	flags.StringVar(&o.Checkpoint, "checkpoint", "", "keep the checkpoint in `FILE` (default OUT.checkpoint)")
	flags.StringVar(&o.Curve, "curve", "", "draw the loss curve in `FILE` (default OUT.svg)")
	flags.Var((*sampleCount)(&o.PointSamples), "save-every", "validate and save after every `N` samples")
	flags.IntVar(&o.Threads, "threads", 0, "use `N` threads (default: one for each core)")
	flags.Var(&choice, "device", "train on `auto|cpu|gpu`")
	_ = cmd.MarkFlagRequired("output")
	return cmd
}

// startFrom takes a network's weights, and its shape wherever no flag says otherwise. One without
// king buckets may be given some.
func startFrom(cmd *cobra.Command, o *train.Options, path string) (err error) {
	if o.Initial, err = nnue.Load(path); err != nil {
		return err
	}
	given := cmd.Flags().Changed
	if given("king-buckets") && o.Initial.KingBuckets() == 1 {
		if o.Initial, err = o.Initial.WithKingMap(o.Shape.KingMap); err != nil {
			return err
		}
	}
	has := o.Initial.Shape
	if given("hidden") && o.Shape.Hidden != has.Hidden ||
		given("output-buckets") && o.Shape.OutputBuckets != has.OutputBuckets ||
		given("king-buckets") && o.Shape.KingMap != has.KingMap {
		return fmt.Errorf("network %s: wrong shape: it is %s, and the flags ask for another", path, describeShape(&has))
	}
	o.Shape = has
	return nil
}

// nameOutputs fills in the default names, and refuses any that would overwrite another file of the run.
func nameOutputs(cmd *cobra.Command, o *train.Options) error {
	if o.Network == "" || o.Network == "-" {
		return cli.Usagef("--output needs the name of a file")
	}
	stem := strings.TrimSuffix(o.Network, ".nnue")
	if o.Checkpoint == "" {
		o.Checkpoint = stem + ".checkpoint"
	}
	if o.Curve == "" {
		o.Curve = stem + ".svg"
	}
	return cli.CheckOutputs(cmd, o.Files, o.Network, o.Checkpoint, o.Curve)
}

func runNet(cmd *cobra.Command, o train.Options) error {
	// The heap is nearly all one pool of samples, so the usual room for garbage would double it.
	defer debug.SetGCPercent(debug.SetGCPercent(5))

	log := &netLog{out: cmd.ErrOrStderr(), options: &o}
	o.OnStart, o.OnStep, o.OnPoint = log.start, log.step, log.point
	result, err := train.Run(cmd.Context(), o)
	log.bar.Close()
	if errors.Is(err, context.Canceled) && log.done > 0 {
		fmt.Fprintf(log.out, "Stopped after %d samples. The same command resumes from %s.\n", log.done, o.Checkpoint)
	}
	if err != nil {
		return err
	}
	out, last, a := cmd.OutOrStdout(), result.Curve[len(result.Curve)-1], result.Assessment
	fmt.Fprintf(out, "network       %s, %s\n", o.Network, describeShape(&o.Shape))
	fmt.Fprintf(out, "samples       %d\n", last.Samples)
	fmt.Fprintf(out, "training      %.6f\n", last.Training)
	if a.Positions > 0 {
		fmt.Fprintf(out, "validation    %.6f\n", last.Validation)
		fmt.Fprintf(out, "quantisation  score off by %.2f on average and %.1f at most, loss %+.6f, over %d positions\n",
			a.MeanError, a.MaxError, a.QuantisedLoss-a.FloatLoss, a.Positions)
		fmt.Fprintf(out, "units         %d dead, %d saturated\n", a.Dead, a.Saturated)
	}
	return nil
}

func describeShape(s *nnue.Shape) string {
	return fmt.Sprintf("%d x %d -> %d x 2 -> %d", nnue.Features, s.KingBuckets(), s.Hidden, s.OutputBuckets)
}

// netLog reports a run: a bar on a terminal, and a line for each point of the curve.
type netLog struct {
	out     io.Writer
	options *train.Options
	bar     *cli.Progress

	done, total int64
	since       time.Time // the last line
	doneThen    int64
}

func (l *netLog) start(s train.Start) {
	fmt.Fprintf(l.out, "%d games, %d scored positions, %d samples held out\n", s.Games, s.Positions, s.HeldOut)
	if s.Parts > 1 {
		fmt.Fprintf(l.out, "The pool holds 1/%d of the games at a time\n", s.Parts)
	}
	fmt.Fprintf(l.out, "Training %s on %s\n", describeShape(&l.options.Shape), s.Device)
	if s.Done > 0 {
		fmt.Fprintf(l.out, "Resuming from %s after %d samples\n", l.options.Checkpoint, s.Done)
	}
	l.done, l.total = s.Done, s.Total
	if s.Done < s.Total {
		l.bar = cli.NewProgress(l.out, s.Total-s.Done, "training")
	}
}

func (l *netLog) step(samples int64) {
	l.bar.Add(samples - l.done)
	if l.done = samples; l.since.IsZero() {
		l.since, l.doneThen = time.Now(), samples
	}
}

func (l *netLog) point(p train.Point) {
	line := fmt.Sprintf("%5.1f%%  %7.1fM samples  rate %.2e  loss %.6f", 100*float64(p.Samples)/float64(l.total), float64(p.Samples)/1e6, p.Rate, p.Training)
	if p.Validation > 0 {
		line += fmt.Sprintf("  validation %.6f", p.Validation)
	}
	if seconds := time.Since(l.since).Seconds(); p.Samples > l.doneThen && seconds > 0 {
		speed := float64(p.Samples-l.doneThen) / seconds
		left := time.Duration(min(float64(l.total-p.Samples)/speed, 1e9)) * time.Second
		line += fmt.Sprintf("  %.0f samples/s  %v left", speed, left)
	}
	l.since, l.doneThen = time.Now(), p.Samples
	l.bar.Clear()
	fmt.Fprintln(l.out, line)
}
