package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/learn/loop"
	"github.com/framchess/fram/internal/learn/train"
)

func newLoopCommand() *cobra.Command {
	var f playFlags
	o, shape := loop.Options{Window: 100e6}, train.DefaultRecipe().Shape
	cmd := &cobra.Command{
		Use:   "loop --time DURATION -o DIR",
		Short: "Play and train in turn",
		Long: `Play games, train on the newest of them, play on with the new network, and so on.
When the time is up, the last network plays the best so far, and takes its place
if it proves stronger.

DIR gets every generation's network, latest.nnue, best.nnue, the games and loop.log.
The same command goes on from the last generation there and its unfinished games.
The flags that give a shape need --network none.`,
		Example: `  fram-train loop --time 8h -o run
  fram-train loop --time 1h --network none --hidden 1024 --king-buckets 4 -o fresh`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if f.network == "none" {
				o.Rate = cmp.Or(o.Rate, 1e-3)
				f.job.Network, err = loop.FirstNetwork(shape, f.job.Seed)
			} else if slices.ContainsFunc([]string{"hidden", "output-buckets", "king-buckets", "relations"}, cmd.Flags().Changed) {
				return cli.Usagef("a network keeps its shape; to choose one, start from --network none")
			}
			if err != nil {
				return &cli.UsageError{Err: err}
			}
			if err := f.resolve(cmd); err != nil {
				return err
			}
			o.Job = f.job
			o.Machine = f.machine
			o.Dir = f.dir
			return loop.Run(cmd.Context(), o, cmd.OutOrStdout(), cmd.ErrOrStderr())
		},
	}
	f.add(cmd)
	flags := cmd.Flags()
	flags.Lookup("shard").Usage = "be run `i/n` of several independent ones, in DIR/IofN (default: the task of a Slurm array)"
	flags.Lookup("network").Usage = "start from the network in `FILE`, or from none (default: the shipped one)"
	flags.DurationVar(&o.Time, "time", 0, "play and train for `DURATION`, such as 90m")
	flags.IntVar(&o.Pieces, "pieces", 0, "cut the time into `N` pieces, each with its match, and do the next one")
	flags.StringVar(&o.HandBack, "hand-back", "", "at the end, copy what is needed to go on into the empty `DIR`")
	flags.IntVar(&o.Generations, "generations", 0, "stop after `N` generations, even with time left")
	addShapeFlags(flags, &shape)
	flags.Var((*sampleCount)(&o.Games), "games", "play `N` games for each generation (default 1000, or 100000 on a GPU)")
	flags.Var((*sampleCount)(&o.Window), "window", "learn from the newest `N` samples, of 32 bytes each")
	flags.Float64Var(&o.Reuse, "reuse", 0, "learn from `N` samples for each new one (default 1, or 8 on a GPU)")
	flags.IntVar(&o.Batch, "batch", 0, "take a step for every `N` samples (default 1024, or 16384 on a GPU)")
	flags.Float64Var(&o.Rate, "rate", 0, "the first learning `RATE` (default 0.0001, or 0.001 from none)")
	flags.Float64Var(&o.ResultWeight, "result-weight", train.DefaultRecipe().ResultWeight, "the `SHARE` of the game's result in the target")
	flags.Float64Var(&o.Dropout, "dropout", 0, "hide this `SHARE` of the relations from each sample")
	flags.Float64Var(&o.RelationDecay, "relation-decay", 0, "more weight `DECAY` for the rows of relations")
	flags.IntVar(&o.MatchGames, "match-games", 200, "end with a match of `N` games, in pairs; 0 for none")
	_ = cmd.MarkFlagRequired("time")
	return cmd
}
