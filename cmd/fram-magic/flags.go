package main

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/finder"
	"github.com/framchess/fram/magic"
)

func addThreadFlags(cmd *cobra.Command, job *finder.Job) {
	cmd.Flags().Uint64Var(&job.Seed, "seed", 0, "start the random draws from `N`")
	cmd.Flags().IntVar(&job.Threads, "threads", 0, "use `N` threads (default: every core)")
}

// addRunFlags adds the flags of every command that tests multipliers.
func addRunFlags(cmd *cobra.Command, job *finder.Job) {
	addThreadFlags(cmd, job)
	cmd.Flags().Var(&job.Choice, "device", "test multipliers on the `auto|cpu|gpu`")
	cmd.Flags().StringVar(&job.Part, "shard", "", cli.ShardUsage)
}

// addSearchFlags adds the flags of the commands that make a table.
func addSearchFlags(cmd *cobra.Command, job *finder.Job, usualTime string) {
	addRunFlags(cmd, job)
	flags := cmd.Flags()
	flags.StringVarP(&job.Output, "output", "o", "", "write the table to `FILE` (default: standard output)")
	flags.DurationVar(&job.Time, "time", 0, "search for this long, such as 90s or 2h (default "+usualTime+")")
	flags.IntVar(&job.Rounds, "rounds", 0, "look for multipliers for `N` rounds; unlike a time, this repeats exactly")
}

func addStoreFlag(cmd *cobra.Command, job *finder.Job) {
	cmd.Flags().StringVar(&job.Store, "store", "", "keep progress in `FILE` and resume from it, or \"none\" (default: beside the output)")
}

func addPackingFlags(cmd *cobra.Command, job *finder.Job) {
	flags := cmd.Flags()
	flags.IntVar(&job.Passes, "passes", 0, "pack the table `N` times on each thread (default: until the time ends, or 100)")
	flags.IntVar(&job.Refits, "refits", 0, "in each pass, search `N` times for a magic that fits the packing (default: 50 with a time, else 0)")
	flags.BoolVar(&job.PostMask, "post-mask", false, "share entries between lookups, at the cost of one AND in each")
	addStoreFlag(cmd, job)
	flags.IntVar(&job.StoreMiB, "store-size", 64, "cap the store at this many `MiB`")
}

// chessFlags choose among the schemes for whole rooks and bishops.
type chessFlags struct {
	white, split, variable bool
	board                  string
}

func (f *chessFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.white, "white", false, "multiply occupied & mask, not the black occupied | ^mask")
	flags.BoolVar(&f.split, "split32", false, "use two 32-bit multiplications, not one of 64 bits")
	flags.BoolVar(&f.variable, "variable-shift", false, "let each square have its own shift")
	flags.StringVar(&f.board, "board", "8x8", "`FILESxRANKS`, at most 64 squares")
}

func (f *chessFlags) problem() (magic.Sliders, error) {
	p := magic.Sliders{Scheme: magic.Black, VariableShift: f.variable}
	switch {
	case f.white && f.split:
		p.Scheme = magic.WhiteSplit
	case f.white:
		p.Scheme = magic.White
	case f.split:
		p.Scheme = magic.BlackSplit
	}
	files, ranks, _ := strings.Cut(strings.ToLower(f.board), "x")
	p.Files, _ = strconv.Atoi(files)
	p.Ranks, _ = strconv.Atoi(ranks)
	if p.Files < 1 || p.Ranks < 1 {
		return p, cli.Usagef("--board must be like 8x8, not %q", f.board)
	}
	return p, nil
}

// keyFlags say how to read a file of keys.
type keyFlags struct {
	magic.KeyFormat
	wide bool
}

func (f *keyFlags) add(cmd *cobra.Command) {
	f.addFormat(cmd)
	cmd.Flags().BoolVar(&f.wide, "wide", false, "multiply in 64 bits even if every key fits 32")
}

func (f *keyFlags) addFormat(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.Hex, "hex", false, "read every number in the key file as hex, with or without 0x")
	flags.BoolVar(&f.Strings, "strings", false, "read every key as text (default: only if no key is a number)")
	flags.BoolVar(&f.IgnoreCase, "ignore-case", false, "the keys are text, and ASCII letters match in either case")
	flags.BoolVar(&f.Gperf, "gperf", false, "the key file is gperf's (default: if it has a line of %%, or is named *.gperf)")
}

func (f *keyFlags) read(cmd *cobra.Command, path, output string) (magic.Keys, error) {
	if err := cli.CheckOutputs(cmd, []string{path}, output); err != nil {
		return magic.Keys{}, err
	}
	keys, err := finder.ReadKeys(cmd, path, f.KeyFormat)
	keys.Wide = f.wide
	return keys, err
}
