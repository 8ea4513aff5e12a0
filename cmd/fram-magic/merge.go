package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/finder"
	"github.com/framchess/fram/internal/sys/device"
)

func newMergeCommand() *cobra.Command {
	job := finder.Job{Choice: device.CPU, Part: "0/1"}
	cmd := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the shards of a search or of a count",
		Long: `Join shards. Given stores and tables of one problem, pack a table from all their
candidates. Given the JSON of count or sparse, add the shards up.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if slices.Contains(args, "-") {
				return cli.Usagef("merge reads files, not standard input")
			}
			return job.Merge(cmd, args)
		},
	}
	addThreadFlags(cmd, &job)
	addPackingFlags(cmd, &job)
	flags := cmd.Flags()
	flags.StringVarP(&job.Output, "output", "o", "", "write JSON to `FILE`")
	flags.DurationVar(&job.Time, "time", 0, "pack for this long (default 30s)")
	flags.Lookup("store").Usage = "keep the joined candidates in `FILE`"
	return cmd
}
