package main

import (
	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/front/finder"
	"github.com/framchess/fram/magic"
)

func newKeysCommand() *cobra.Command {
	var job finder.Job
	var file keyFlags
	var maxBits int
	cmd := &cobra.Command{
		Use:   "keys FILE",
		Short: "Make a perfect hash of your own integer keys",
		Long: `Make a perfect hash of up to 1,000,000 keys of 32 or 64 bits.

Each line of FILE has a key, or a key and a value, in decimal or 0x hex. Without
values, keys are numbered from 0 in order. Keys with equal values may share a slot.
If no single multiplication fits, the table gets a second level.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			keys, err := file.read(cmd, args[0], job.Output)
			if err != nil {
				return err
			}
			keys.MaxBits = maxBits
			return finder.Search(cmd, &job, keys, magic.SearchKeys)
		},
	}
	addSearchFlags(cmd, &job, "5s")
	file.add(cmd)
	cmd.Flags().IntVar(&maxBits, "max-bits", 0, "take a second level sooner than use more than 2^`N` entries (default: 8 to 16 a key)")
	return cmd
}
