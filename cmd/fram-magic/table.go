package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/finder"
	"github.com/framchess/fram/magic"
)

func newVerifyCommand() *cobra.Command {
	var keyPath string
	var file keyFlags
	cmd := &cobra.Command{
		Use:   "verify FILE",
		Short: "Check a table, or a pasted list of magics",
		Long: `Check a table by filling it and looking up every key.

FILE may instead be 64 or 128 rook and bishop magics pasted from source code. The
piece, the colour and the order of the squares are worked out from the numbers.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if keyPath != "" {
				return finder.VerifyKeys(cmd, args[0], keyPath, file.KeyFormat)
			}
			return finder.Verify(cmd, args[0])
		},
	}
	cmd.Flags().StringVar(&keyPath, "keys", "", "also check that the table has exactly the keys and values in `FILE`")
	file.addFormat(cmd)
	return cmd
}

func newViewCommand() *cobra.Command {
	var page, lookup string
	cmd := &cobra.Command{
		Use:   "view TABLE.json",
		Short: "Draw a table, in the terminal or as an HTML page",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if page != "" {
				return finder.Convert(cmd, args[0], page, (*magic.Table).WriteHTML)
			}
			return finder.Convert(cmd, args[0], "", func(t *magic.Table, w io.Writer) error { return t.WriteText(w, lookup) })
		},
	}
	cmd.Flags().StringVar(&page, "html", "", "write a self-contained page to `FILE`")
	cmd.Flags().StringVar(&lookup, "lookup", "", "show how one multiplier spreads its keys, by `NAME`, such as e4:rook")
	cmd.MarkFlagsMutuallyExclusive("html", "lookup")
	return cmd
}

func newEmitCommand() *cobra.Command {
	var o magic.EmitOptions
	var out, origin string
	cmd := &cobra.Command{
		Use:   "emit TABLE.json --lang go|c|rust",
		Short: "Write a table as source code, with a self-test",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if o.Language != "go" && o.Language != "c" && o.Language != "rust" {
				return cli.Usagef("--lang must be go, c or rust, not %q", o.Language)
			}
			if origin != "a1" && origin != "a8" {
				return cli.Usagef("--origin must be a1 or a8, not %q", origin)
			}
			o.A8 = origin == "a8"
			return finder.Convert(cmd, args[0], out, func(t *magic.Table, w io.Writer) error { return t.Emit(w, o) })
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.Language, "lang", "", "`go|c|rust`")
	flags.StringVar(&o.Name, "name", "", "the Go package (default magics), or a prefix for the names in C")
	flags.StringVar(&origin, "origin", "a1", "which square is number 0: `a1|a8`")
	flags.BoolVar(&o.Initialiser, "init", false, "fill the table at start-up, in place of listing it")
	flags.StringVarP(&out, "output", "o", "", "write to `FILE` (default: standard output)")
	return cmd
}
