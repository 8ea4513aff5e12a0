package main

import (
	"math"
	"time"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/suite"
	"github.com/framchess/fram/internal/sys/pool"
)

type suiteFlags struct {
	engine         engineFlags
	command        suite.Command
	movetime, jobs int
}

func newSuiteCommand() *cobra.Command {
	var f suiteFlags
	cmd := &cobra.Command{
		Use:   "suite FILE.epd...",
		Short: "Run a test suite",
		Long: `Search each position of an EPD test suite and count those solved.

A position is solved if the move is among those of "bm" and not among those of
"am", and if a mate stated as "dm 3" or "bm #3" is found, no longer than stated.
Points in the style of the Strategic Test Suite are added up.

The exit status is 1 if the engine claims a mate for the wrong side, or gives a
line that is illegal or does not end in the mate that it claims.`,
		Example: `  fram suite wac.epd --movetime 1000
  fram suite mates.epd --nodes 100000 --jobs 4 --quiet`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	f.engine.register(cmd, 16)
	cmd.Flags().IntVar(&f.movetime, "movetime", 0, "search each position for `MS` milliseconds (default 1000)")
	cmd.Flags().Uint64Var(&f.command.Limits.Nodes, "nodes", 0, "search `N` nodes in each position")
	cmd.Flags().IntVar(&f.command.Limits.Depth, "depth", 0, "search each position `N` plies deep")
	cmd.Flags().IntVarP(&f.jobs, "jobs", "j", 1, "search `N` positions at once, each with its own threads and hash table")
	cmd.Flags().BoolVarP(&f.command.Quiet, "quiet", "q", false, "print only faults and the total")
	return cmd
}

func (f *suiteFlags) check(cmd *cobra.Command) error {
	limits := &f.command.Limits
	for name, valid := range map[string]bool{
		"movetime": f.movetime > 0, "nodes": limits.Nodes > 0, "depth": limits.Depth > 0, "jobs": f.jobs > 0,
	} {
		if cmd.Flags().Changed(name) && !valid {
			return cli.Usagef("--%s must be at least 1", name)
		}
	}
	if f.movetime == 0 && limits.Nodes == 0 && limits.Depth == 0 {
		f.movetime = 1000
	}
	limits.MoveTime = time.Duration(min(f.movetime, math.MaxInt32)) * time.Millisecond
	limits.Analysis = true
	return nil
}

func (f *suiteFlags) run(cmd *cobra.Command, paths []string) error {
	if err := f.check(cmd); err != nil {
		return err
	}
	engines, err := pool.New(f.jobs, func() (*engine.Engine, error) { return f.engine.open("Move Overhead=0") })
	if err != nil {
		return err
	}
	defer engines.Close()
	f.command.Stdin = cmd.InOrStdin()
	f.command.Stdout = cmd.OutOrStdout()
	f.command.Stderr = cmd.ErrOrStderr()
	return f.command.Run(cmd.Context(), engines, paths)
}
