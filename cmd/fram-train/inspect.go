package main

import (
	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/learn/inspect"
)

func newInspectCommand() *cobra.Command {
	var asJSON bool
	var pgnPath string
	var limit int64
	cmd := &cobra.Command{
		Use:   "inspect FILE|DIR...",
		Short: "Check games and print their statistics, or export them as PGN",
		Long: `Replay every game, and print counts, results and the spread of scores.

With --pgn, write the games as PGN instead. The comment after a move gives the
score of the position that the move was played in. Scores are from White's side,
on the scale where sigmoid(score/400) is about the expected result.`,
		Example: `  fram-train inspect games
  fram-train inspect games/1a.games.gz --pgn - --games 10`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			export := cmd.Flags().Changed("pgn")
			if cmd.Flags().Changed("games") && (!export || limit < 1) {
				return cli.Usagef("--games needs --pgn, and a number above 0")
			}
			in, err := inspect.Find(args, cmd.InOrStdin())
			if err != nil {
				return err
			}
			if err := cli.CheckOutputs(cmd, in.Files, pgnPath); err != nil {
				return err
			}
			if export {
				return in.Export(cmd.Context(), pgnPath, cmd.OutOrStdout(), limit)
			}
			summary, err := in.Summarise(cmd.Context(), cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			return summary.Write(cmd.OutOrStdout(), asJSON)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the statistics as JSON")
	cmd.Flags().StringVar(&pgnPath, "pgn", "", "write the games to `FILE` as PGN, or to standard output for -")
	cmd.Flags().Int64Var(&limit, "games", 0, "write only the first `N` games")
	cmd.MarkFlagsMutuallyExclusive("json", "pgn")
	return cmd
}
