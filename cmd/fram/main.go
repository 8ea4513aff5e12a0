// Fram is a chess engine. With no arguments it talks to a chess GUI; see fram --help for the rest.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/openbench"
)

func main() {
	os.Args = openbench.SplitArguments(os.Args)
	cli.Main(newRootCommand())
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "fram",
		Short: "A chess engine",
		Long: `Fram is a chess engine.

To play against it, add this program as a UCI engine in a chess GUI such as
Cute Chess, Arena or En Croissant. The GUI starts it with no arguments, and it
then reads engine commands from standard input ("quit" leaves).

The commands below work in a terminal. They take positions as FEN, the one-line
form that chess sites and GUIs can copy; put it in quotes.`,
		Example: `  fram analyze "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3"
  fram perft 6
  fram bench`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runEngine(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	root.AddCommand(
		newAnalyzeCommand(),
		newBenchCommand(),
		newBookCommand(),
		newEvalCommand(),
		newGenfensCommand(),
		newOpeningsCommand(),
		newPerftCommand(),
		newPuzzlesCommand(),
		newServeCommand(),
		newSolveCommand(),
		newSPSACommand(),
		newSuiteCommand(),
		newTuneCommand(),
		newPGNCommand(),
	)
	return root
}
