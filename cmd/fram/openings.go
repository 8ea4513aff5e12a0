package main

import (
	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/review/batch"
	"github.com/framchess/fram/internal/review/output"
)

func newOpeningsCommand() *cobra.Command {
	var f reviewFlags
	var minGames int
	var json bool
	cmd := &cobra.Command{
		Use:     "openings FILE... --player NAME",
		Short:   "Show a player's openings, their scores and the mistakes that recur",
		Example: "  fram openings games.pgn --player Tal",
		Args:    cobra.MinimumNArgs(1),
		PreRunE: f.check,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if f.player == "" || minGames < 1 {
				return cli.Usagef("this command needs --player NAME, and --min-games must be 1 or more")
			}
			if err := f.checkOutputs(cmd, paths, "-"); err != nil {
				return err
			}
			format := output.RepertoireText
			if json {
				format = output.RepertoireJSON
			}
			return f.runBatch(cmd, func(b *batch.Batch) error { return b.Openings(paths, minGames, cmd.OutOrStdout(), format) })
		},
	}
	f.register(cmd)
	cmd.Flags().IntVar(&minGames, "min-games", 2, "judge the moves that recur in `N` games or more")
	cmd.Flags().BoolVar(&json, "json", false, "print JSON")
	return cmd
}
