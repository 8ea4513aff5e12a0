package main

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/magic"
)

// searchFlags are the flags of the commands that make a table.
type searchFlags struct {
	runFlags
	storeMiB int
}

func (f *searchFlags) add(cmd *cobra.Command, usualTime string) {
	f.runFlags.add(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write the table to `FILE` (default: standard output)")
	flags.DurationVar(&f.options.Time, "time", 0, "search for this long, such as 90s or 2h (default "+usualTime+")")
	flags.IntVar(&f.options.Rounds, "rounds", 0, "look for multipliers for `N` rounds; unlike a time, this repeats exactly")
}

func (f *searchFlags) addPacking(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&f.options.Passes, "passes", 0, "pack the table `N` times on each thread (default: until the time ends, or 100)")
	flags.BoolVar(&f.options.PostMask, "post-mask", false, "share entries between lookups, at the cost of one AND in each")
	flags.StringVar(&f.options.Store, "store", "", "keep candidates in `FILE` and resume from it, or \"none\" (default: beside the output)")
	flags.IntVar(&f.storeMiB, "store-size", 64, "cap the store at this many `MiB`")
}

// search runs find and writes its table.
func (f *searchFlags) search(cmd *cobra.Command, args []string, find func(magic.Options) (*magic.Table, error)) error {
	if cmd.Flags().Changed("store-size") && (f.storeMiB < 1 || f.storeMiB > 1024) {
		return cli.Usagef("--store-size must be from 1 to 1024")
	}
	if cmd.Flags().Changed("time") && f.options.Time == 0 {
		f.options.Time = 1 // as little as possible, not the default
	}
	f.options.StoreBytes = f.storeMiB << 20
	var table *magic.Table
	err := output(cmd, f.output, func(w io.Writer) error {
		o, stop, err := f.start(cmd)
		if err != nil {
			return err
		}
		defer stop()
		if table, err = find(o); err != nil {
			return err
		}
		table.Command = commandLine(cmd, args)
		return table.Write(w)
	})
	if err != nil {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), describe(table))
	if cmd.Context().Err() != nil {
		return fmt.Errorf("interrupted; the table is the best so far")
	}
	return nil
}

func (f *searchFlags) searchSliders(cmd *cobra.Command, p magic.Sliders) error {
	return f.search(cmd, nil, func(o magic.Options) (*magic.Table, error) {
		o.Store = f.storePath(p, o.Shard)
		if _, err := os.Stat(o.Store); err == nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "resuming from", o.Store)
		}
		return magic.Search(cmd.Context(), p, o)
	})
}

// storePath names the default store after the problem and the shard as well as the output, so
// that reusing an output's name never meets a store that does not fit.
func (f *searchFlags) storePath(p magic.Sliders, shard magic.Shard) string {
	if f.options.Store == "none" {
		return ""
	}
	info, err := os.Stat(f.output)
	if f.options.Store != "" || f.output == "" || f.output == "-" || err == nil && !info.Mode().IsRegular() {
		return f.options.Store
	}
	return fmt.Sprintf("%s.%08x.store", strings.TrimSuffix(f.output, ".json"), crc32.ChecksumIEEE(fmt.Append(nil, p, shard)))
}

// commandLine returns the command with the flags that shape its table.
func commandLine(cmd *cobra.Command, args []string) string {
	words := append([]string{cmd.CommandPath()}, args...)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch value := flag.Value.String(); {
		case flag.Name == "output" || flag.Name == "store":
		case flag.Value.Type() != "bool":
			words = append(words, "--"+flag.Name, value)
		case value == "true":
			words = append(words, "--"+flag.Name)
		}
	})
	return strings.Join(words, " ")
}

func describe(t *magic.Table) string {
	switch {
	case t.Scheme == magic.TwoLevel:
		return fmt.Sprintf("%d keys in %d entries. No single multiplication was found, so there is a second level of %d 16-bit pilots",
			len(t.Hash.Keys), t.Entries, len(t.Hash.Pilots))
	case t.Hash != nil:
		values := map[magic.Hex]bool{}
		for _, value := range t.Hash.Values {
			values[value] = true
		}
		text := fmt.Sprintf("%d keys with %d distinct values in %d entries, by one multiplication (%s)", len(t.Hash.Keys), len(values), t.Entries, t.Scheme)
		if t.Entries >= 2*max(2, len(values)) {
			text += ". It took more bits than the values need: no multiplier was found for fewer"
		}
		return text
	}
	text := fmt.Sprintf("%d entries (%.1f KiB) for %d lookups, scheme %s", t.Entries, float64(t.Entries)/128, len(t.Lookups), t.Scheme)
	if t.PostMask {
		text += ", with post-masks"
	}
	return text
}

func newFoldCommand() *cobra.Command {
	var f searchFlags
	var add bool
	cmd := &cobra.Command{
		Use:   "fold",
		Short: "Make a FoldingHash table: 256 lines, 32-bit multiplications",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if add {
				return f.searchSliders(cmd, magic.Sliders{Scheme: magic.FoldAdd})
			}
			return f.searchSliders(cmd, magic.Sliders{Scheme: magic.FoldXor})
		},
	}
	f.add(cmd, "30s")
	f.addPacking(cmd)
	cmd.Flags().BoolVar(&add, "add", false, "fold with + and a factor for each line, not with the published ^ and 3")
	return cmd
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

func newChessCommand() *cobra.Command {
	var f searchFlags
	var scheme chessFlags
	var rookBits, bishopBits int
	cmd := &cobra.Command{
		Use:   "chess",
		Short: "Make a table of rook and bishop magics",
		Long:  "Make one overlapped table of rook and bishop magics: by default black, with a fixed shift.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			p, err := scheme.problem()
			if err != nil {
				return err
			}
			p.RookBits, p.BishopBits = rookBits, bishopBits
			return f.searchSliders(cmd, p)
		},
	}
	f.add(cmd, "30s")
	f.addPacking(cmd)
	scheme.add(cmd)
	cmd.Flags().IntVar(&rookBits, "rook-bits", 0, "the bits that the fixed shift leaves for rooks (default 12 on 8x8)")
	cmd.Flags().IntVar(&bishopBits, "bishop-bits", 0, "the same for bishops (default 9 on 8x8)")
	return cmd
}
