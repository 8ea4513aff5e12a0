package main

import (
	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/review/batch"
	"github.com/framchess/fram/internal/review/output"
)

func newPuzzlesCommand() *cobra.Command {
	var f reviewFlags
	var pgnPath, csvPath string
	var refutations bool
	cmd := &cobra.Command{
		Use:   "puzzles FILE...",
		Short: "Make exercises from the mistakes in games",
		Long: `Review games, and make a puzzle of each mistake in whose place just one move
would do. Without -o or --csv, the puzzles go to standard output as PGN.`,
		Example: "  fram puzzles games.pgn --player Tal -o puzzles.pgn --csv puzzles.csv",
		Args:    cobra.MinimumNArgs(1),
		PreRunE: f.check,
		RunE: func(cmd *cobra.Command, paths []string) error {
			pgnPath, csvPath = output.PuzzlePaths(pgnPath, csvPath)
			if err := f.checkOutputs(cmd, paths, pgnPath, csvPath); err != nil {
				return err
			}
			out, err := output.OpenPuzzles(cmd.OutOrStdout(), pgnPath, csvPath)
			if err != nil {
				return err
			}
			defer out.Abort()
			return f.runBatch(cmd, func(b *batch.Batch) error { return b.Puzzles(paths, refutations, out) })
		},
	}
	f.register(cmd)
	cmd.Flags().StringVarP(&pgnPath, "output", "o", "", "write PGN to `FILE`, or CSV if it ends in .csv")
	cmd.Flags().StringVar(&csvPath, "csv", "", "write lichess's puzzle CSV to `FILE`, or to standard output for -")
	cmd.Flags().BoolVar(&refutations, "refutations", false, "also ask for the reply that punishes each mistake")
	return cmd
}
