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
	var smallest bool
	cmd := &cobra.Command{
		Use:   "keys FILE",
		Short: "Make a perfect hash of your own integers or strings",
		Long: `Make a perfect hash of up to 1,000,000 keys: integers of up to 64 bits, or strings.

FILE is a list, a CSV file or a keyword file for gperf. Each row has a key, or a key
and a value; a header may name the columns "key" and "value" among others. Numbers
are decimal or 0x hex. Without values, keys are numbered from 0 in order.

Integers get the quickest lookup: one multiplication if that fits, else two levels.
With --smallest they get the fewest bytes, as strings always do.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			keys, err := file.read(cmd, args[0], job.Output)
			if err != nil {
				return err
			}
			keys.MaxBits, keys.Smallest = maxBits, smallest
			return finder.Search(cmd, &job, keys, magic.SearchKeys)
		},
	}
	addSearchFlags(cmd, &job, "5s")
	addStoreFlag(cmd, &job)
	file.add(cmd)
	cmd.Flags().BoolVar(&smallest, "smallest", false, "search for the fewest bytes, in a table of any length")
	cmd.Flags().IntVar(&maxBits, "max-bits", 0, "take a second level sooner than use more than 2^`N` entries (default: 8 to 16 a key)")
	return cmd
}
