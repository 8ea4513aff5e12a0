package finder

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/sys/atomicfile"
	"github.com/framchess/fram/internal/sys/textfile"
	"github.com/framchess/fram/magic"
)

// Read opens a file named on the command line, and puts its name before any error of parse.
func Read[T any](cmd *cobra.Command, path string, parse func(io.Reader) (T, error)) (T, error) {
	var none T
	in, err := cli.Open(cmd, path)
	if err != nil {
		return none, err
	}
	defer in.Close()
	result, err := parse(in)
	if err != nil {
		return none, fmt.Errorf("%s: %w", cli.InputName(path), err)
	}
	return result, nil
}

func isStandardOutput(path string) bool { return path == "" || path == "-" }

// checkWritable lets a bad path fail before long work. It leaves no file that a kill would strand.
func checkWritable(path string) error {
	if isStandardOutput(path) {
		return nil
	}
	probe, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	probe.Abort()
	return nil
}

// write sends what fill writes to a file, replaced only if fill succeeds, or to standard output.
func write(cmd *cobra.Command, path string, fill func(io.Writer) error) error {
	if isStandardOutput(path) {
		return fill(cmd.OutOrStdout())
	}
	var text bytes.Buffer
	if err := fill(&text); err != nil {
		return err
	}
	return atomicfile.WriteFile(path, text.Bytes())
}

// Convert reads the table at path and sends what render makes of it to an output.
func Convert(cmd *cobra.Command, path, output string, render func(*magic.Table, io.Writer) error) error {
	if err := cli.CheckOutputs(cmd, []string{path}, output); err != nil {
		return err
	}
	table, err := Read(cmd, path, magic.ReadTable)
	if err != nil {
		return err
	}
	return write(cmd, output, func(w io.Writer) error { return render(table, w) })
}

// jsonObject tells JSON from a pasted array, which may also start with a brace.
var jsonObject = regexp.MustCompile(`^\s*\{\s*"|"scheme"\s*:`)

// Verify checks a table or a pasted list of magics, and describes it.
func Verify(r io.Reader) (verdict string, err error) {
	text := textfile.NewReader(r)
	head, err := io.ReadAll(io.LimitReader(text, 1<<20))
	if err != nil {
		return "", err
	}
	whole := io.MultiReader(bytes.NewReader(head), text)
	if !jsonObject.Match(head) {
		return verifyList(whole)
	}
	table, err := magic.ReadTable(whole)
	if err != nil {
		return "", err
	}
	if err := table.Verify(); err != nil {
		return "", err
	}
	return table.Summary(), nil
}

func verifyList(r io.Reader) (verdict string, err error) {
	list, err := magic.CheckList(r)
	if err != nil {
		return "", err
	}
	if len(list.Faults) > 0 {
		return "", errors.New(list.Summary())
	}
	return list.Summary(), nil
}
