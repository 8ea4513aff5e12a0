package finder

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/sys/textfile"
	"github.com/framchess/fram/magic"
)

// jsonObject tells JSON from a pasted array, which may also start with a brace.
var jsonObject = regexp.MustCompile(`^\s*\{\s*"|"scheme"\s*:`)

// Verify checks a table or a pasted list of magics, and describes it.
func Verify(cmd *cobra.Command, path string) error {
	verdict, err := Read(cmd, path, verify)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), "ok:", verdict)
	return err
}

// VerifyKeys checks a table against the file that it was made from.
func VerifyKeys(cmd *cobra.Command, path, keyPath string, format magic.KeyFormat) error {
	table, err := Read(cmd, path, magic.ReadTable)
	if err != nil {
		return err
	}
	if h := table.Hash; h != nil { // the table knows what its keys are
		format.Strings = format.Strings || h.Strings != nil
		format.IgnoreCase = format.IgnoreCase || h.IgnoreCase
	}
	keys, err := ReadKeys(cmd, keyPath, format)
	if err != nil {
		return err
	}
	if err := table.VerifyKeys(keys); err != nil {
		return fmt.Errorf("%s: %w", cli.InputName(path), err)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "ok: the keys of %s; %s\n", cli.InputName(keyPath), table.Summary())
	return err
}

func verify(r io.Reader) (verdict string, err error) {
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
