package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/cli/input"
)

func newEvalCommand() *cobra.Command {
	var asJSON bool
	config := engine.Config{Hash: 1}
	cmd := &cobra.Command{
		Use:   "eval FEN",
		Short: "Explain who stands better in a position, and why",
		Long: `Evaluate a position without searching. Give it as FEN, as "startpos", or as "-"
to read a FEN from standard input.

The output is the board, how many pieces of each side attack each square, every
term of the hand-written evaluation, and the network's score. Scores are from
White's side, and +1.00 means an even chance of winning.

With --json, scores are in hundredths of that, and "classic" and "nnue" are from
the side of the player to move.`,
		Example: `  fram eval "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"
  fram eval startpos --json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := input.Argument(cmd, strings.Join(args, " "))
			if err != nil {
				return err
			}
			e, err := engine.NewWith(config)
			if err != nil {
				return err
			}
			defer e.Close()
			explanation, err := e.Explain(p)
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(explanation)
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), explanation)
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	cmd.Flags().StringVar(&config.EvalFile, "network", "", "use the network in `FILE`, not the built-in one")
	return cmd
}
