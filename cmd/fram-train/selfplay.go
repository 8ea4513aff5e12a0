package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/gpuplay"
	"github.com/framchess/fram/internal/learn/selfplay"
	"github.com/framchess/fram/internal/sys/device"
)

const maxPlayThreads = 1024

// playFlags are what selfplay and loop share.
type playFlags struct {
	job                           selfplay.Job
	dir, openings, shard, sliders string
	device                        device.Choice
	threads                       int
}

func (f *playFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&f.dir, "output", "o", "", "write into the directory `DIR`")
	flags.IntVar(&f.job.Nodes, "nodes", 5000, "search about `N` nodes for each move")
	flags.StringVar(&f.openings, "openings", "random", "start from `random|dfrc|FILE.epd`: the standard position, double Fischer random or a book")
	flags.IntVar(&f.job.RandomPlies, "random-plies", 0, "then play `N` or N+1 random plies; 0 for none (default 8, or 2 after a book)")
	flags.Uint64Var(&f.job.Seed, "seed", 1, "the `SEED` of the openings")
	flags.StringVar(&f.shard, "shard", "", cli.ShardUsage)
	flags.Var(&f.device, "device", "play on `auto|cpu|gpu`")
	flags.IntVar(&f.threads, "threads", 0, "use `N` threads of the CPU (default: one for each core)")
	flags.StringVar(&f.sliders, "sliders", "auto", "on a GPU, find slider attacks by `auto|fold|hyperbola`; auto times both")
	_ = cmd.MarkFlagRequired("output")
}

// bound is the range of a numeric flag.
type bound struct {
	flag             string
	value, low, high float64
}

func checkBounds(bounds ...bound) error {
	for _, b := range bounds {
		if !(b.value >= b.low && b.value <= b.high) {
			return cli.Usagef("--%s is %.10g, but must be from %.10g to %.10g", b.flag, b.value, b.low, b.high)
		}
	}
	return nil
}

// resolve checks the flags and completes the job, but for its network.
func (f *playFlags) resolve(cmd *cobra.Command) (sliders gpuplay.Sliders, err error) {
	sliders, known := map[string]gpuplay.Sliders{"auto": "", "fold": gpuplay.Fold, "hyperbola": gpuplay.Hyperbola}[f.sliders]
	if !known {
		return "", cli.Usagef("--sliders is %q, but must be auto, fold or hyperbola", f.sliders)
	}
	if f.dir == "" || f.dir == "-" {
		return "", cli.Usagef("--output needs the name of a directory")
	}
	shard, err := cli.Shard(f.shard)
	if err := cmp.Or(err, checkBounds(
		bound{"nodes", float64(f.job.Nodes), 1, selfplay.MaxNodes},
		bound{"random-plies", float64(f.job.RandomPlies), 0, selfplay.MaxRandomPlies},
		bound{"threads", float64(f.threads), 0, maxPlayThreads},
	)); err != nil {
		return "", err
	}
	f.job.Shard, f.job.Shards, f.job.DoubleFischer = shard.Index, shard.Count, f.openings == "dfrc"
	plies := 8
	if f.openings != "random" && f.openings != "dfrc" {
		plies = 2
		if f.job.Book, err = readBook(cmd, f.openings); err != nil {
			return "", err
		}
	}
	if !cmd.Flags().Changed("random-plies") {
		f.job.RandomPlies = plies
	} else if f.job.RandomPlies == 0 && f.openings == "random" {
		return "", cli.Usagef("--random-plies 0 would play one game over and over; name other --openings")
	}
	return sliders, nil
}

func readBook(cmd *cobra.Command, path string) ([]chess.Position, error) {
	in, err := cli.Open(cmd, path)
	if err != nil {
		return nil, fmt.Errorf("--openings is neither random, dfrc nor a book: %w", err)
	}
	defer func() { _ = in.Close() }()
	book, err := selfplay.ReadBook(in)
	if err != nil {
		return nil, fmt.Errorf("book %s: %w", cli.InputName(path), err)
	}
	return book, nil
}

// loadNetwork reads a file, or returns the shipped network for "".
func loadNetwork(path string) (*nnue.Network, error) {
	if path == "" {
		return nnue.Default(), nil
	}
	return nnue.Load(path)
}

func newSelfplayCommand() *cobra.Command {
	var f playFlags
	var network string
	count, perFile := sampleCount(1000), sampleCount(50_000)
	cmd := &cobra.Command{
		Use:   "selfplay --games N --nodes N -o DIR",
		Short: "Play games to learn from",
		Long: `Play games to learn from, on all cores or on a GPU, and write them as .games.gz files.

Each game is saved as it ends. After Ctrl-C, a kill or an error, the same command
plays only the games that are missing. Runs that differ in network, nodes, openings,
seed or shard play different games into different files, and can share a directory.`,
		Example: `  fram-train selfplay --games 10000 --nodes 5000 -o games
  fram-train selfplay --games 2M --network wide.nnue --openings book.epd --shard 3/8 -o games`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			sliders, err := f.resolve(cmd)
			if err != nil {
				return err
			}
			if f.job.Network, err = loadNetwork(network); err != nil {
				return err
			}
			return runSelfplay(cmd, &f, sliders, f.job.Share(int64(count)), int(min(perFile, 1e6)))
		},
	}
	f.add(cmd)
	cmd.Flags().Var(&count, "games", "play `N` games, such as 5000 or 2M, in all shards together")
	cmd.Flags().StringVar(&network, "network", "", "evaluate with the network in `FILE` (default: the shipped one)")
	cmd.Flags().Var(&perFile, "games-per-file", "start a new file after `N` games, 1M at most")
	return cmd
}

func runSelfplay(cmd *cobra.Command, f *playFlags, sliders gpuplay.Sliders, count int64, perFile int) error {
	gpu, err := f.device.Open(cmd.ErrOrStderr())
	if err != nil {
		return err
	} else if gpu != nil {
		defer func() { _ = gpu.Close() }()
	}
	name, err := f.job.Name()
	if err != nil {
		return err
	}
	store, err := selfplay.OpenStore(f.dir, name, perFile)
	if err != nil {
		return err
	}
	stderr := cmd.ErrOrStderr()
	if store.Games > 0 {
		fmt.Fprintf(stderr, "%s already holds %d of these games\n", f.dir, store.Games)
	}
	if missing := count - store.Games; missing > 0 {
		var player selfplay.Player
		if gpu == nil {
			player, err = selfplay.NewCPU(f.job.Nodes, f.threads)
		} else {
			player, err = gpuplay.NewPlayer(gpu, gpuplay.Options{Shape: f.job.Network.Shape, Nodes: f.job.Nodes, Games: missing, Sliders: sliders})
		}
		if err == nil {
			fmt.Fprintf(stderr, "Playing %d games on %s\n", missing, player.Name())
			meter := newPlayMeter(stderr, missing)
			err = player.Play(cmd.Context(), f.job.Network, store.Source(f.job.Openings, missing), func(r selfplay.Report) error {
				meter.add(r)
				return store.Add(r.Games)
			})
			meter.close()
			_ = player.Close()
		}
	}
	closeErr := store.Close()
	if errors.Is(err, context.Canceled) {
		err = cmp.Or(closeErr, err)
	}
	if err = cmp.Or(err, closeErr); err != nil {
		if store.Games > 0 {
			fmt.Fprintf(stderr, "Stopped with %d of %d games. The same command plays the rest.\n", store.Games, count)
		}
		return err
	}
	fmt.Fprintln(cmd.OutOrStdout(), strings.Join(append(store.Files, fmt.Sprintf("%d games", store.Games)), "\n"))
	return nil
}
