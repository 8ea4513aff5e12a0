package finder

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/sys/atomicfile"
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

// ReadKeys reads a key file, and says on standard error what it skipped or assumed.
func ReadKeys(cmd *cobra.Command, path string, format magic.KeyFormat) (magic.Keys, error) {
	format.Gperf = format.Gperf || strings.HasSuffix(path, ".gperf")
	format.Note = func(note string) { cmd.PrintErrf("%s: %s\n", cli.InputName(path), note) }
	return Read(cmd, path, format.Read)
}
