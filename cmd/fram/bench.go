package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/bench"
)

func newBenchCommand() *cobra.Command {
	var flags engineFlags
	var depth int
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure the search's speed on a fixed set of positions",
		Long: `Search a fixed set of positions and print the nodes and the nodes per second.
With no flags the node count is the same on every machine and in every build.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if depth < 1 {
				return cli.Usagef("--depth must be at least 1, not %d", depth)
			}
			e, err := flags.open()
			if err != nil {
				return err
			}
			defer func() { _ = e.Close() }()
			return bench.Run(cmd.Context(), e, depth, func(line string) { _, _ = fmt.Fprintln(cmd.OutOrStdout(), line) })
		},
	}
	flags.register(cmd, 16)
	cmd.Flags().IntVar(&depth, "depth", bench.DefaultDepth, "search each position `N` plies deep")
	return cmd
}
