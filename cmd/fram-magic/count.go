package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/magic"
)

// targetFlags choose the keys that count and sparse work on.
type targetFlags struct {
	runFlags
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
	f.runFlags.add(cmd)
	f.chess.add(cmd)
	f.file.add(cmd)
	cmd.Args = cobra.MaximumNArgs(1)
	flags := cmd.Flags()
	flags.StringVar(&f.keyPath, "keys", "", "work on the keys in `FILE`")
	flags.IntVar(&f.bits, "bits", 0, "hash into 2^`N` slots (default: as the lookup's shift says, or the fewest for the keys)")
	flags.BoolVar(&f.json, "json", false, "print JSON")
	flags.StringVarP(&f.output, "output", "o", "", "also write JSON, which merge reads, to `FILE`")
}

func (f *targetFlags) target(cmd *cobra.Command, args []string) (*magic.Target, error) {
	if (len(args) == 1) == (f.keyPath != "") {
		return nil, cli.Usagef("give either a lookup, such as a1:rank, or --keys FILE")
	}
	if f.keyPath != "" {
		if err := cli.CheckOutputs(cmd, []string{f.keyPath}, f.output); err != nil {
			return nil, err
		}
		keys, err := f.file.read(cmd, f.keyPath)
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
	return report(cmd, f.output, f.json, func() (*magic.Census, error) {
		o, stop, err := f.start(cmd)
		if err != nil {
			return nil, err
		}
		defer stop()
		return take(target, o)
	})
}

// report prints the census that take returns, and writes it to path as JSON if there is one.
func report(cmd *cobra.Command, path string, asJSON bool, take func() (*magic.Census, error)) error {
	return output(cmd, path, func(w io.Writer) error {
		census, err := take()
		if err != nil {
			return err
		}
		text, err := json.MarshalIndent(census, "", "  ")
		if err != nil {
			return err
		}
		text = append(text, '\n')
		shown := text
		if !asJSON && path != "-" {
			shown = censusText(census)
		}
		if _, err = cmd.OutOrStdout().Write(shown); err == nil && path != "" && path != "-" {
			_, err = w.Write(text)
		}
		return err
	})
}

func censusText(c *magic.Census) []byte {
	w := new(bytes.Buffer)
	fmt.Fprintf(w, "%s\npopulation: %s", c.Target, c.Population)
	if c.Shard.Count > 1 {
		fmt.Fprintf(w, ", shard %d/%d", c.Shard.Index, c.Shard.Count)
	}
	if e := c.Estimate; e == nil {
		fmt.Fprintf(w, "\n%d valid of %d, exactly\n", c.Valid, c.Tried)
	} else {
		fmt.Fprintf(w, "\n%d valid in %d uniform draws; of %d kept, %d are distinct\n", c.Valid, c.Tried, e.Draws, e.Distinct)
		fmt.Fprintf(w, "by mark and recapture: %s\nby the share of valid draws: %s\n", intervalText(e.Recapture), intervalText(e.Rate))
	}
	if c.Valid > 0 {
		var always [2][]int
		fmt.Fprint(w, "how often each bit is set, in percent:")
		for bit := len(c.Ones) - 1; bit >= 0; bit-- {
			if bit%16 == 15 {
				fmt.Fprintf(w, "\n  %2d to %2d", bit, bit-15)
			}
			fmt.Fprintf(w, "%4.0f", 100*float64(c.Ones[bit])/float64(c.Valid))
			if n := c.Ones[bit]; n == 0 || n == c.Valid {
				always[n/c.Valid] = append(always[n/c.Valid], bit)
			}
		}
		fmt.Fprintf(w, "\nbits that were always 0: %v; always 1: %v\n", always[0], always[1])
	}
	if n := len(c.Multipliers); n > 0 {
		fmt.Fprintf(w, "%d of the valid multipliers:\n", n)
	}
	for _, m := range c.Multipliers {
		fmt.Fprintf(w, "0x%0*x\n", len(c.Ones)/4, uint64(m))
	}
	return w.Bytes()
}

func intervalText(i magic.Interval) string {
	switch {
	case i.High == 0 && i.Low == 0:
		return "nothing can be said"
	case i.High == 0:
		return fmt.Sprintf("at least %.4g (95%%); with no repeats there is no upper bound", i.Low)
	}
	return fmt.Sprintf("about %.4g (95%%: %.4g to %.4g)", i.Best, i.Low, i.High)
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
	cmd.Flags().DurationVar(&f.options.Time, "time", 0, "draw for an estimate for this long (default 10s)")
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
