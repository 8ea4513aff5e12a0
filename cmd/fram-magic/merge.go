package main

import (
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/sys/device"
	"github.com/framchess/fram/magic"
)

func newMergeCommand() *cobra.Command {
	var f searchFlags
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
			if _, err := read(cmd, args[0], readCensus); err == nil {
				return mergeCounts(cmd, args, f.output)
			}
			return f.search(cmd, args, func(o magic.Options) (*magic.Table, error) {
				if o.Store == "none" {
					o.Store = ""
				}
				return magic.Merge(cmd.Context(), args, o)
			})
		},
	}
	f.device, f.shard = device.CPU, "0/1"
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write JSON to `FILE`")
	flags.DurationVar(&f.options.Time, "time", 0, "pack for this long (default 30s)")
	flags.Uint64Var(&f.options.Seed, "seed", 0, "start the random draws from `N`")
	flags.IntVar(&f.options.Threads, "threads", 0, "use `N` threads (default: every core)")
	f.addPacking(cmd)
	flags.Lookup("store").Usage = "keep the joined candidates in `FILE`"
	return cmd
}

func readCensus(r io.Reader) (*magic.Census, error) {
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	census := new(magic.Census)
	if json.Unmarshal(text, census) != nil || census.Population == "" {
		return nil, errors.New("not the JSON of count or sparse")
	}
	return census, nil
}

func mergeCounts(cmd *cobra.Command, paths []string, out string) error {
	var shards []*magic.Census
	for _, path := range paths {
		census, err := read(cmd, path, readCensus)
		if err != nil {
			return err
		}
		shards = append(shards, census)
	}
	return report(cmd, out, false, func() (*magic.Census, error) { return magic.MergeCensuses(shards) })
}
