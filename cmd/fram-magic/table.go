package main

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/sys/textfile"
	"github.com/framchess/fram/magic"
)

// jsonObject tells JSON from a pasted array, which may also start with a brace.
var jsonObject = regexp.MustCompile(`^\s*\{\s*"|"scheme"\s*:`)

const maxInput = 128 << 20

func readText(r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(r), maxInput+1))
	if len(text) > maxInput {
		return nil, fmt.Errorf("larger than the limit of %d MiB", maxInput>>20)
	}
	return text, err
}

func newVerifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify FILE",
		Short: "Check a table, or a pasted list of magics",
		Long: `Check a table by filling it and looking up every key.

FILE may instead be 64 or 128 rook and bishop magics pasted from source code. The
piece, the colour and the order of the squares are worked out from the numbers.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			verdict, err := read(cmd, args[0], verify)
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), "ok:", verdict)
			}
			return err
		},
	}
}

func verify(r io.Reader) (verdict string, err error) {
	text, err := readText(r)
	if err != nil {
		return "", err
	}
	if jsonObject.Match(text) {
		table, err := magic.ReadTable(bytes.NewReader(text))
		if err != nil {
			return "", err
		}
		return describe(table), table.Verify()
	}
	list, err := magic.CheckList(bytes.NewReader(text))
	if err != nil {
		return "", err
	}
	if len(list.Faults) > 0 {
		return "", fmt.Errorf("read as %s, %d are not valid:\n  %s", list.Reading, len(list.Faults), strings.Join(list.Faults, "\n  "))
	}
	verdict = fmt.Sprintf("%s; %d entries without overlaps. The largest shifts that work:", list.Reading, list.Entries)
	for i, l := range list.Lookups {
		if i%8 == 0 {
			verdict += "\n "
		}
		verdict += fmt.Sprintf(" %d", l.Shift)
	}
	return verdict, nil
}

// convert reads the table at path and sends what write makes of it to an output.
func convert(cmd *cobra.Command, path, out string, write func(*magic.Table, io.Writer) error) error {
	if err := cli.CheckOutputs(cmd, []string{path}, out); err != nil {
		return err
	}
	table, err := read(cmd, path, magic.ReadTable)
	if err != nil {
		return err
	}
	return output(cmd, out, func(w io.Writer) error { return write(table, w) })
}

func newViewCommand() *cobra.Command {
	var page, lookup string
	cmd := &cobra.Command{
		Use:   "view TABLE.json",
		Short: "Draw a table, in the terminal or as an HTML page",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if page != "" {
				return convert(cmd, args[0], page, (*magic.Table).WriteHTML)
			}
			return convert(cmd, args[0], "", func(t *magic.Table, w io.Writer) error { return t.WriteText(w, lookup) })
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
			if o.A8 = origin == "a8"; !o.A8 && origin != "a1" {
				return cli.Usagef("--origin must be a1 or a8, not %q", origin)
			}
			return convert(cmd, args[0], out, func(t *magic.Table, w io.Writer) error { return t.Emit(w, o) })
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
