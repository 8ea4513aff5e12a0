package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/finder"
	"github.com/framchess/fram/magic"
)

// targetFlags choose the keys that count and sparse work on.
type targetFlags struct {
	job     finder.Job
	chess   chessFlags
	file    keyFlags
	keyPath string
	bits    int
	json    bool
}

const targetHelp = `

A LOOKUP is a square and a line. a1:rank, e4:file, c1:diagonal and c1:antidiagonal
are FoldingHash's lines, with 32-bit multipliers; a1:rook and c1:bishop have 64-bit
ones. In its place, --keys names a file of your own keys.`

func (f *targetFlags) add(cmd *cobra.Command) {
	addRunFlags(cmd, &f.job)
	addStoreFlag(cmd, &f.job)
	f.chess.add(cmd)
	f.file.add(cmd)
	cmd.Args = cobra.MaximumNArgs(1)
	flags := cmd.Flags()
	flags.StringVar(&f.keyPath, "keys", "", "work on the keys in `FILE`")
	flags.IntVar(&f.bits, "bits", 0, "hash into 2^`N` slots (default: as the lookup's shift says, or the fewest for the keys)")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	flags.StringVarP(&f.job.Output, "output", "o", "", "also write JSON, which merge reads, to `FILE`")
}

func (f *targetFlags) target(cmd *cobra.Command, args []string) (*magic.Target, error) {
	if (len(args) == 1) == (f.keyPath != "") {
		return nil, cli.Usagef("give either a lookup, such as a1:rank, or --keys FILE")
	}
	if f.keyPath != "" {
		keys, err := f.file.read(cmd, f.keyPath, f.job.Output)
		if err != nil {
			return nil, err
		}
		return keys.Target(f.bits)
	}
	p, err := f.chess.problem()
	if err != nil {
		return nil, err
	}
	switch _, line, _ := strings.Cut(strings.ToLower(args[0]), ":"); line {
	case "rook", "bishop":
	case "rank", "file", "diagonal", "antidiagonal":
		if p.Scheme != magic.Black {
			return nil, cli.Usagef("--white and --split32 are for rooks and bishops, not for FoldingHash's lines")
		}
		p.Scheme = magic.FoldXor
	default:
		return nil, cli.Usagef("%q is not a square, a colon and one of rank, file, diagonal, antidiagonal, rook, bishop", args[0])
	}
	return p.Target(args[0], f.bits)
}

// run takes a census of the target and reports it.
func (f *targetFlags) run(cmd *cobra.Command, args []string, take func(*magic.Target, magic.Options) (*magic.Census, error)) error {
	target, err := f.target(cmd, args)
	if err != nil {
		return err
	}
	return f.job.Census(cmd, target, f.json, func(o magic.Options) (*magic.Census, error) { return take(target, o) })
}

func newCountCommand() *cobra.Command {
	var f targetFlags
	var estimate bool
	var ones int
	cmd := &cobra.Command{
		Use:   "count LOOKUP",
		Short: "Count the valid multipliers, or estimate their number",
		Long:  "Count the valid 32-bit multipliers exactly, or estimate how many 64-bit ones there are." + targetHelp,
		RunE: func(cmd *cobra.Command, args []string) error {
			return f.run(cmd, args, func(t *magic.Target, o magic.Options) (*magic.Census, error) {
				if t.Width() == 32 && !estimate && ones == 0 {
					return t.Count(cmd.Context(), o)
				}
				return t.Estimate(cmd.Context(), ones, o)
			})
		},
	}
	f.add(cmd)
	cmd.Flags().BoolVar(&estimate, "estimate", false, "estimate, even for 32 bits")
	cmd.Flags().IntVar(&ones, "ones", 0, "estimate among the numbers with exactly `N` bits set")
	cmd.Flags().DurationVar(&f.job.Time, "time", 0, "draw for an estimate for this long (default 10s)")
	return cmd
}

func newSparseCommand() *cobra.Command {
	var f targetFlags
	var ones, keep int
	cmd := &cobra.Command{
		Use:   "sparse LOOKUP",
		Short: "Try every multiplier with few bits set",
		Long:  "Try every multiplier with up to k bits set, and list the valid ones." + targetHelp,
		RunE: func(cmd *cobra.Command, args []string) error {
			return f.run(cmd, args, func(t *magic.Target, o magic.Options) (*magic.Census, error) {
				return t.Sparse(cmd.Context(), ones, keep, o)
			})
		},
	}
	f.add(cmd)
	cmd.Flags().IntVarP(&ones, "ones", "k", 6, "set up to `N` bits, at most 11")
	cmd.Flags().IntVar(&keep, "list", 1000, "list up to `N` multipliers; all are counted")
	return cmd
}
