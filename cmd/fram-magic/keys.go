package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/magic"
)

// read opens a file named on the command line, and puts its name before any error of parse.
func read[T any](cmd *cobra.Command, path string, parse func(io.Reader) (T, error)) (result T, err error) {
	in, err := cli.Open(cmd, path)
	if err != nil {
		return result, err
	}
	defer in.Close()
	if result, err = parse(in); err != nil {
		err = fmt.Errorf("%s: %w", cli.InputName(path), err)
	}
	return result, err
}

// keyFlags say how to read a file of keys.
type keyFlags struct{ hex, wide bool }

func (f *keyFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.hex, "hex", false, "read every number in the key file as hex, with or without 0x")
	cmd.Flags().BoolVar(&f.wide, "wide", false, "multiply in 64 bits even if every key fits 32")
}

func (f *keyFlags) read(cmd *cobra.Command, path string) (magic.Keys, error) {
	keys, err := read(cmd, path, func(r io.Reader) (magic.Keys, error) { return magic.ReadKeys(r, f.hex) })
	keys.Wide = f.wide
	return keys, err
}

func newKeysCommand() *cobra.Command {
	var f searchFlags
	var file keyFlags
	var maxBits int
	cmd := &cobra.Command{
		Use:   "keys FILE",
		Short: "Make a perfect hash of your own integer keys",
		Long: `Make a perfect hash of up to 1,000,000 keys of 32 or 64 bits.

Each line of FILE has a key, or a key and a value, in decimal or 0x hex. Without
values, keys are numbered from 0 in order. Keys with equal values may share a slot.
If no single multiplication fits, the table gets a second level.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cli.CheckOutputs(cmd, args, f.output); err != nil {
				return err
			}
			keys, err := file.read(cmd, args[0])
			if err != nil {
				return err
			}
			keys.MaxBits = maxBits
			return f.search(cmd, args, func(o magic.Options) (*magic.Table, error) { return magic.SearchKeys(cmd.Context(), keys, o) })
		},
	}
	f.add(cmd, "5s")
	file.add(cmd)
	cmd.Flags().IntVar(&maxBits, "max-bits", 0, "take a second level sooner than use more than 2^`N` entries (default: 8 to 16 a key)")
	return cmd
}
