package main

import (
	"cmp"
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
	"github.com/framchess/fram/internal/sys/pool"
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

// checkOutputs also puts the journal beside the first file, unless it has a name.
func (f *reviewFlags) checkOutputs(cmd *cobra.Command, inputs []string, outputs ...string) error {
	f.journal = cmp.Or(f.journal, batch.JournalBeside(outputs...))
	return cli.CheckOutputs(cmd, inputs, append(outputs, f.journal)...)
}

func (f *reviewFlags) limits() review.Options {
	moveTime := time.Duration(min(f.movetime, math.MaxInt32)) * time.Millisecond
	return review.Options{Nodes: f.nodes, MoveTime: moveTime, Depth: f.depth}
}

// runBatch gives each thread an engine of its own.
func (f *reviewFlags) runBatch(cmd *cobra.Command, run func(*batch.Batch) error) error {
	single := f.engineFlags
	single.threads = 1
	if !cmd.Flags().Changed("hash") {
		single.hash = batch.HashMegabytes(f.limits(), f.hash)
	}
	if !cmd.Flags().Changed("threads") {
		f.threads = runtime.GOMAXPROCS(0)
	}
	engines, err := pool.New(f.threads, func() (*engine.Engine, error) { return single.open() })
	if err != nil {
		return err
	}
	defer engines.Close()
	b := batch.New(input.NewFiles(cmd, f.text), engines, f.limits(), f.player)
	b.Journal = f.journal
	return run(b)
}
