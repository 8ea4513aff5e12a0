package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/loop"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/learn/train"
)

type loopFlags struct {
	playFlags
	options    loop.Options
	from       string
	shape      nnue.Shape
	matchGames int
}

func newLoopCommand() *cobra.Command {
	f := loopFlags{shape: train.DefaultRecipe().Shape, options: loop.Options{Window: 100e6}}
	cmd := &cobra.Command{
		Use:   "loop --time DURATION -o DIR",
		Short: "Play and train in turn",
		Long: `Play games, train on the newest of them, play on with the new network, and so on.
When the time is up, the last network plays a match against the first.

DIR gets every generation's network, latest.nnue, the games and loop.log. The same
command goes on from the last generation there, with a new allowance of time.`,
		Example: `  fram-train loop --time 8h -o run
  fram-train loop --time 1h --network none --hidden 1024 --king-buckets 4 -o fresh`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.complete(cmd); err != nil {
				return err
			}
			if gpu := f.options.GPU; gpu != nil {
				defer func() { _ = gpu.Close() }()
			}
			return f.run(cmd)
		},
	}
	f.add(cmd)
	flags, o := cmd.Flags(), &f.options
	flags.Lookup("shard").Usage = "be run `i/n` of several independent ones, in DIR/IofN (default: the task of a Slurm array)"
	flags.DurationVar(&o.Time, "time", 0, "play and train for `DURATION`, such as 90m")
	flags.IntVar(&o.Generations, "generations", 0, "stop after `N` generations, even with time left")
	flags.StringVar(&f.from, "network", "", "start from the network in `FILE`, or from none (default: the shipped one)")
	flags.IntVar(&f.shape.Hidden, "hidden", f.shape.Hidden, "from none, give each side `N` hidden units")
	flags.IntVar(&f.shape.OutputBuckets, "output-buckets", f.shape.OutputBuckets, "from none, choose among `N` outputs")
	flags.Var((*kingMap)(&f.shape.KingMap), "king-buckets", "from none, use `N` sets of input weights")
	flags.Var((*sampleCount)(&o.Games), "games", "play `N` games for each generation (default 1000, or 100000 on a GPU)")
	flags.Var((*sampleCount)(&o.Window), "window", "learn from the newest `N` samples, of 32 bytes each")
	flags.Float64Var(&o.Reuse, "reuse", 0, "learn from `N` samples for each new one (default 1, or 8 on a GPU)")
	flags.IntVar(&o.Batch, "batch", 0, "take a step for every `N` samples (default 1024, or 16384 on a GPU)")
	flags.Float64Var(&o.Rate, "rate", 0, "the first learning `RATE` (default 0.0001, or 0.001 from none)")
	flags.Float64Var(&o.ResultWeight, "result-weight", train.DefaultRecipe().ResultWeight, "the `SHARE` of the game's result in the target")
	flags.IntVar(&f.matchGames, "match-games", 200, "end with a match of `N` games, in pairs; 0 for none")
	_ = cmd.MarkFlagRequired("time")
	return cmd
}

// complete checks the flags, and fills in the defaults that depend on the network and the device.
func (f *loopFlags) complete(cmd *cobra.Command) (err error) {
	o, given := &f.options, cmd.Flags().Changed
	if o.Time <= 0 {
		return cli.Usagef("--time is %v, but must be above 0", o.Time)
	}
	if err := checkBounds(
		bound{"generations", float64(o.Generations), 0, 1e9}, bound{"window", float64(o.Window), 1, 2e9},
		bound{"reuse", o.Reuse, 0, 1e4}, bound{"batch", float64(o.Batch), 0, 1 << 18}, bound{"rate", o.Rate, 0, 1},
		bound{"result-weight", o.ResultWeight, 0, 1}, bound{"match-games", float64(f.matchGames), 0, 1e9},
	); err != nil {
		return err
	}
	if o.Sliders, err = f.resolve(cmd); err != nil {
		return err
	}
	switch {
	case f.from == "none":
		if err := f.shape.Validate(); err != nil {
			return &cli.UsageError{Err: err}
		}
		o.Rate = cmp.Or(o.Rate, 1e-3)
		f.job.Network, err = loop.FirstNetwork(f.shape, f.job.Seed)
	case given("hidden") || given("output-buckets") || given("king-buckets"):
		return cli.Usagef("a network keeps its shape; to choose one, start from --network none")
	default:
		o.Rate = cmp.Or(o.Rate, 1e-4)
		f.job.Network, err = loadNetwork(f.from)
	}
	if err != nil {
		return err
	}
	if o.Job, o.Dir, o.Threads = f.job, f.dir, f.threads; o.Shards > 1 {
		o.Dir = filepath.Join(f.dir, fmt.Sprintf("%dof%d", o.Shard, o.Shards))
	}
	if o.GPU, err = f.device.Open(cmd.ErrOrStderr()); o.GPU != nil {
		o.Games, o.Batch, o.Reuse = cmp.Or(o.Games, 100_000), cmp.Or(o.Batch, 16384), cmp.Or(o.Reuse, 8)
	}
	// A few cores play so few games that a network which saw them often would learn them by heart.
	o.Games, o.Batch, o.Reuse = cmp.Or(o.Games, 1000), cmp.Or(o.Batch, 1024), cmp.Or(o.Reuse, 1)
	return err
}

func (f *loopFlags) run(cmd *cobra.Command) error {
	o, stderr := f.options, cmd.ErrOrStderr()
	var meter *playMeter
	var deadline time.Time
	o.OnStart = func(device string, generation int) {
		fmt.Fprintf(stderr, "Playing from generation %d of %s on %s\n", generation, o.Network.Describe(), device)
		meter, deadline = newPlayMeter(stderr, o.Games), time.Now().Add(o.Time)
	}
	o.OnPlay = func(r selfplay.Report) { meter.add(r) }
	o.OnGeneration = func(g loop.Generation) error {
		meter.bar.Close()
		meter = newPlayMeter(stderr, o.Games)
		return f.log(cmd.OutOrStdout(), fmt.Sprintf("generation %d: %d games, %.0f positions/s, %.2fM nodes/s; %d samples, %.0f/s, rate %.1e, loss %.6f; %v left",
			g.Number, g.Games, float64(g.Positions)/g.Playing.Seconds(), float64(g.Nodes)/g.Playing.Seconds()/1e6,
			g.Samples, float64(g.Samples)/g.Training.Seconds(), g.Rate, g.Loss, max(time.Until(deadline), 0).Round(time.Second)))
	}
	last, err := loop.Run(cmd.Context(), o)
	if meter != nil {
		meter.bar.Close()
	}
	if err != nil || f.matchGames == 0 {
		return err
	}

	pairs := int64(f.matchGames+1) / 2
	fmt.Fprintf(stderr, "Playing a match of %d games on the CPU\n", 2*pairs)
	bar := cli.NewProgress(stderr, 2*pairs, "match")
	source := selfplay.NewSource(o.Openings, sha256.Sum256(fmt.Append(nil, "match", o.Seed)), pairs)
	score, err := selfplay.Match(cmd.Context(), last, o.Network, source, o.Nodes, o.Threads, func(selfplay.Score) { bar.Add(2) })
	if bar.Close(); err != nil {
		return err
	}
	return f.log(cmd.OutOrStdout(), fmt.Sprintf("match: %s against generation 0 at %d nodes: %v", filepath.Join(o.Dir, "latest.nnue"), o.Nodes, score))
}

// log prints a line and adds it to the directory's log.
func (f *loopFlags) log(out io.Writer, line string) error {
	fmt.Fprintln(out, line)
	file, err := os.OpenFile(filepath.Join(f.options.Dir, "loop.log"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, line)
	return cmp.Or(err, file.Close())
}
