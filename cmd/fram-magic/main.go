// Fram-magic finds, packs, counts and explains multiplier hashes; see fram-magic --help.
package main

import (
	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
)

func main() { cli.Main(newRootCommand()) }

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "fram-magic",
		Short: "Find, pack and explain multiplier hashes",
		Long: `Fram-magic finds multipliers that hash a fixed set of keys into a tiny table with
one multiplication and one shift: magic bitboards for chess, or your own integers
or strings.

A search (fold, chess or keys) writes a table as JSON. Then verify checks it, view
draws it, and emit turns it into Go, C or Rust.`,
		Example: `  fram-magic chess --time 1m -o magics.json
  fram-magic emit magics.json --lang c -o magics.h
  fram-magic keys opcodes.csv -o opcodes.json
  fram-magic count a1:file`,
	}
	root.AddCommand(
		newChessCommand(),
		newCountCommand(),
		newEmitCommand(),
		newFoldCommand(),
		newGPUCheckCommand(),
		newKeysCommand(),
		newMergeCommand(),
		newSparseCommand(),
		newVerifyCommand(),
		newViewCommand(),
	)
	return root
}
