package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/machine"
	"github.com/framchess/fram/internal/learn/selfplay"
)

// playFlags are what selfplay and loop share.
type playFlags struct {
	job                           selfplay.Job
	machine                       machine.Options
	dir, openings, shard, network string
	randomPlies                   int
}

func (f *playFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&f.dir, "output", "o", "", "write into the directory `DIR`")
	flags.StringVar(&f.network, "network", "", "play with the network in `FILE` (default: the shipped one)")
	flags.IntVar(&f.job.Nodes, "nodes", 5000, "search about `N` nodes for each move")
	flags.StringVar(&f.openings, "openings", "random", "start from `KINDS`: random, dfrc, lopsided, endings, FILE.epd, or a mix such as random=3,dfrc,endings")
	flags.IntVar(&f.randomPlies, "random-plies", 0, "then play `N` or N+1 random plies; 0 for none (default 8; lopsided 6, a book 2, endings 0)")
	flags.Uint64Var(&f.job.Seed, "seed", 1, "the `SEED` of the openings")
	flags.StringVar(&f.shard, "shard", "", cli.ShardUsage)
	flags.Var(&f.machine.Device, "device", "play on `auto|cpu|gpu`")
	flags.IntVar(&f.machine.Threads, "threads", 0, "use `N` threads of the CPU (default: one for each core)")
	flags.Var(&f.machine.Sliders, "sliders", "on a GPU, find slider attacks by `auto|fold|hyperbola`; auto times both")
	_ = cmd.MarkFlagRequired("output")
}

// resolve checks the flags and completes the job. It keeps a network that the job has already.
func (f *playFlags) resolve(cmd *cobra.Command) (err error) {
	if f.dir == "" || f.dir == "-" {
		return cli.Usagef("--output needs the name of a directory")
	}
	f.job.Shard, err = cli.Shard(f.shard)
	err = errors.Join(err,
		cli.Within("nodes", f.job.Nodes, 1, selfplay.MaxNodes),
		cli.Within("random-plies", f.randomPlies, 0, selfplay.MaxRandomPlies),
		cli.Within("threads", f.machine.Threads, 0, 1024))
	if err != nil {
		return err
	}
	f.job.Openings, err = selfplay.ParseOpenings(cmd.Context(), f.openings, cmd.InOrStdin())
	if err == nil && cmd.Flags().Changed("random-plies") {
		err = f.job.Openings.SetRandomPlies(f.randomPlies)
	}
	switch {
	case err != nil, f.job.Network != nil:
	case f.network == "":
		f.job.Network = nnue.Default()
	default:
		f.job.Network, err = nnue.Load(f.network)
	}
	return err
}

func newSelfplayCommand() *cobra.Command {
	var f playFlags
	count, perFile := sampleCount(1000), sampleCount(50_000)
	cmd := &cobra.Command{
		Use:   "selfplay --games N --nodes N -o DIR",
		Short: "Play games to learn from",
		Long: `Play games to learn from, on all cores or on a GPU, and write them as .games.gz files.

Each game is saved as it ends. After Ctrl-C, a kill or an error, the same command
plays only the games that are missing. Runs that differ in network, nodes, openings,
seed or shard play different games into different files, and can share a directory.`,
		Example: `  fram-train selfplay --games 10000 --openings random=4,dfrc=3,lopsided=2,endings -o games
  fram-train selfplay --games 2M --network wide.nnue --openings book.epd --shard 3/8 -o games`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := f.resolve(cmd); err != nil {
				return err
			}
			run := selfplay.Run{Job: f.job, Dir: f.dir, Games: int64(count), PerFile: int(min(perFile, 1e6)), Log: cmd.ErrOrStderr()}
			files, stored, err := machine.Play(cmd.Context(), f.machine, run)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(append(files, fmt.Sprintf("%d games", stored)), "\n"))
			return err
		},
	}
	f.add(cmd)
	cmd.Flags().Var(&count, "games", "play `N` games, such as 5000 or 2M, in all shards together")
	cmd.Flags().Var(&perFile, "games-per-file", "start a new file after `N` games, 1M at most")
	return cmd
}
