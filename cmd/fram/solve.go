package main

import (
	"errors"
	"math"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/front/solve"
)

func newSolveCommand() *cobra.Command {
	var o solve.Options
	var movetime int
	cmd := &cobra.Command{
		Use:   "solve {FEN | FILE.epd...} --mate N",
		Short: "Prove the shortest mate, or that there is none",
		Long: `Prove the shortest mate of up to N moves, with every key move and the main
variations, or prove that there is none. At a limit the answer is "unknown".
Without --mate, each problem of a file is solved to the length that it states.`,
		Example: `  fram solve "kbK5/pp6/1P6/8/8/8/8/R7 w - -" --mate 2
  fram solve problems.epd --movetime 10000`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			err := errors.Join(cli.Within("threads", o.Threads, 1, 1024), cli.Within("hash", o.HashMB, 1, 1<<25),
				cli.Within("movetime", movetime, 0, math.MaxInt32))
			if err == nil && cmd.Flags().Changed("mate") {
				err = cli.Within("mate", o.Mate, 1, solve.MaxMoves)
			}
			if err != nil {
				return err
			}
			o.Time = time.Duration(movetime) * time.Millisecond
			return solve.Run(input.NewFiles(cmd, input.Options{}), cmd.OutOrStdout(), args, o)
		},
	}
	cmd.Flags().IntVar(&o.Mate, "mate", 0, "look for mates of up to `N` moves")
	cmd.Flags().IntVar(&o.Threads, "threads", min(runtime.GOMAXPROCS(0), 1024), "search with `N` threads")
	cmd.Flags().IntVar(&o.HashMB, "hash", 256, "the most memory to use for what has been proved, in `MiB`")
	cmd.Flags().IntVar(&movetime, "movetime", 0, "give up on a position after `MS` milliseconds (default: never)")
	cmd.Flags().BoolVar(&o.Variations, "variations", false, "print the variations of a file's problems too")
	return cmd
}
