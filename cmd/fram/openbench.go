package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/openbench"
	"github.com/framchess/fram/internal/front/openings"
)

// splitGenfens undoes OpenBench's way of calling: the whole command as one argument, then "quit".
func splitGenfens(args []string) []string {
	if len(args) > 1 && strings.HasPrefix(args[1], "genfens ") {
		return slices.Concat(args[:1], strings.Fields(args[1]))
	}
	return args
}

func newGenfensCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "genfens N seed SEED book None|FILE.epd",
		Short: "Print random openings for OpenBench",
		Args:  cobra.ExactArgs(5),
		RunE: func(cmd *cobra.Command, args []string) error {
			count, countErr := strconv.ParseUint(args[0], 10, 31)
			seed, seedErr := strconv.ParseUint(args[2], 10, 64)
			if countErr != nil || seedErr != nil || args[1] != "seed" || args[3] != "book" {
				return cli.Usagef("want %s, with whole numbers for N and SEED", cmd.Use)
			}
			starts, err := readStarts(cmd, args[4])
			if err != nil {
				return err
			}
			e, err := engine.New()
			if err != nil {
				return err
			}
			defer func() { _ = e.Close() }()
			return openbench.GenFENs(cmd.Context(), cmd.OutOrStdout(), e, starts, int(count), seed)
		},
	}
}

func readStarts(cmd *cobra.Command, path string) (*openings.Book, error) {
	if strings.EqualFold(path, "None") {
		return openings.Of(chess.Start()), nil
	}
	file, err := cli.Open(cmd, path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return openings.Read(file, cli.InputName(path))
}

func newSPSACommand() *cobra.Command {
	return &cobra.Command{
		Use:    "spsa",
		Short:  "Print the search's tunables for OpenBench",
		Hidden: len(openbench.SPSAInputs()) == 0,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			lines := openbench.SPSAInputs()
			if len(lines) == 0 {
				return errors.New("this build has no tunables: build it with -tags spsa")
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(lines, "\n"))
			return err
		},
	}
}
