package main

import (
	"math"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/batch"
	"github.com/framchess/fram/internal/review/summary"
	"github.com/framchess/fram/internal/sys/pool"
	"github.com/framchess/fram/internal/sys/shard"
)

// reviewFlags are the flags of every command that reviews files.
type reviewFlags struct {
	engineFlags
	text            input.Options
	nodes           uint64
	movetime, depth int
	player, journal string
}

func (f *reviewFlags) register(cmd *cobra.Command) {
	f.engineFlags.register(cmd, 64)
	f.text.AddFlags(cmd)
	flags := cmd.Flags()
	flags.Lookup("threads").Usage = "use `N` threads; for files, all cores unless given"
	flags.IntVar(&f.movetime, "movetime", 0, "search each position for `MS` milliseconds")
	flags.Uint64Var(&f.nodes, "nodes", 0, "search `N` nodes in each position")
	flags.IntVar(&f.depth, "depth", 0, "search each position `N` plies deep")
	flags.StringVar(&f.player, "player", "", "take only the games of the player `NAME`")
	flags.StringVar(&f.journal, "journal", "", "keep finished work in `FILE` until the run is complete")
}

func (f *reviewFlags) check(cmd *cobra.Command, _ []string) error {
	switch {
	case f.movetime < 0 || f.depth < 0:
		return cli.Usagef("--movetime and --depth cannot be negative")
	case f.threads < 1 || f.threads > 1024:
		return cli.Usagef("--threads must be from 1 to 1024")
	case cmd.Flags().Changed("player") && strings.TrimSpace(f.player) == "":
		return cli.Usagef("--player needs a name")
	}
	return nil
}

func (f *reviewFlags) limits() review.Options {
	moveTime := time.Duration(min(f.movetime, math.MaxInt32)) * time.Millisecond
	return review.Options{Nodes: f.nodes, MoveTime: moveTime, Depth: f.depth}
}

// openBatch gives each thread an engine of its own. The caller closes the batch's engines.
func (f *reviewFlags) openBatch(cmd *cobra.Command, options ...string) (*batch.Batch, error) {
	single := f.engineFlags
	single.threads = 1
	if !cmd.Flags().Changed("hash") && f.movetime == 0 && f.depth == 0 && f.nodes <= batch.DefaultPositionNodes {
		single.hash = 16 // each engine clears its table often
	}
	if !cmd.Flags().Changed("threads") {
		f.threads = runtime.GOMAXPROCS(0)
	}
	engines, err := pool.New(f.threads, func() (*engine.Engine, error) { return single.open(options...) })
	if err != nil {
		return nil, err
	}
	b := &batch.Batch{
		Files:   input.NewFiles(cmd, f.text),
		Engines: engines,
		Options: f.limits(),
		Shard:   shard.Shard{Count: 1},
		Journal: f.journal,
	}
	if f.player != "" {
		b.Player = summary.NewPlayer(f.player)
	}
	return b, nil
}
