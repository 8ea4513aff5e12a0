package main

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/gputrain"
	"github.com/framchess/fram/internal/learn/train"
	"github.com/framchess/fram/internal/sys/device"
)

type netFlags struct {
	options          train.Options
	initial, teacher string
	teacherWeight    float64
	device           device.Choice
}

func newNetCommand() *cobra.Command {
	f := &netFlags{options: train.Options{Recipe: train.DefaultRecipe(), PointSamples: 20e6}}
	o := &f.options
	cmd := &cobra.Command{
		Use:   "net FILE|DIR... -o OUT.nnue",
		Short: "Train a network on games",
		Long: `Train a network on games.

As it goes, it replaces OUT.nnue with the network so far, OUT.svg with the loss
curve, and OUT.checkpoint with all that it needs to go on. After Ctrl-C or a
crash, the same command resumes from there and gives the same network as an
unbroken run. Of the settings that shape the network, only --samples may change.`,
		Example: `  fram-train net games -o fram.nnue
  fram-train net games -o wide.nnue --hidden 1024 --king-buckets 4 --relations attacks,pawn-pairs --samples 3G`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&o.Network, "output", "o", "", "write the network to `FILE`")
	addRecipeFlags(flags, &o.Recipe)
	flags.StringVar(&f.initial, "from", "", "start from the network in `FILE`, and take its shape")
	flags.StringVar(&f.teacher, "teacher", "", "mix the scores of the network in `FILE` into the games'")
	flags.Float64Var(&f.teacherWeight, "teacher-weight", 0.5, "the teacher's `SHARE` of each score")
	flags.StringVar(&o.Checkpoint, "checkpoint", "", "keep the checkpoint in `FILE` (default OUT.checkpoint)")
	flags.StringVar(&o.Curve, "curve", "", "draw the loss curve in `FILE` (default OUT.svg)")
	flags.Var((*sampleCount)(&o.PointSamples), "save-every", "validate and save after every `N` samples")
	flags.IntVar(&o.Threads, "threads", 0, "use `N` threads (default: one for each core)")
	flags.Var(&f.device, "device", "train on `auto|cpu|gpu`")
	_ = cmd.MarkFlagRequired("output")
	return cmd
}

func (f *netFlags) run(cmd *cobra.Command, args []string) (err error) {
	o := &f.options
	if err := f.loadNetworks(cmd); err != nil {
		return err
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
	o.Files, err = games.Find(args)
	if err != nil {
		return err
	}
	if err := nameOutputs(cmd, o); err != nil {
		return err
	}
	gpu, err := f.device.Open(cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	if gpu != nil {
		defer func() { _ = gpu.Close() }()
		o.Open = gputrain.Opener(gpu)
	}

	// The heap is nearly all one pool of samples, so the usual room for garbage would double it.
	defer debug.SetGCPercent(debug.SetGCPercent(5))
	return train.RunAloud(cmd.Context(), *o, cmd.OutOrStdout(), cmd.ErrOrStderr())
}

func (f *netFlags) loadNetworks(cmd *cobra.Command) (err error) {
	if f.teacher != "" {
		f.options.TeacherWeight = f.teacherWeight
		f.options.Teacher, err = nnue.Load(f.teacher)
	} else if cmd.Flags().Changed("teacher-weight") {
		err = cli.Usagef("--teacher-weight needs --teacher")
	}
	if err != nil || f.initial == "" {
		return err
	}
	initial, err := nnue.Load(f.initial)
	if err != nil {
		return err
	}
	f.options.Shape = chooseShape(cmd.Flags(), f.options.Shape, initial.Shape)
	f.options.Initial, err = initial.Reshape(f.options.Shape)
	if err != nil {
		return fmt.Errorf("network %s: %w", f.initial, err)
	}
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
