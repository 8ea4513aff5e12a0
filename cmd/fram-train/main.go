// Fram-train makes Fram's evaluations: it plays games, and learns from them.
package main

import (
	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
)

func main() { cli.Main(newRootCommand()) }

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "fram-train",
		Short: "Train Fram's evaluations on its own games",
		Long: `Fram-train makes Fram's evaluations from games that Fram plays against itself.

Games are kept in .games.gz files. Wherever a command reads them, a directory
stands for all such files in it.`,
	}
	root.AddCommand(
		newInspectCommand(),
		newClassicCommand(),
		newSelfplayCommand(),
		newNetCommand(),
		newLoopCommand(),
		newGPUCheckCommand(),
	)
	return root
}
