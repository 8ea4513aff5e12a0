package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/openbench"
)

func newGenfensCommand() *cobra.Command {
	return &cobra.Command{
		Use:   openbench.Usage,
		Short: "Print random openings for OpenBench",
		RunE: func(cmd *cobra.Command, args []string) error {
			request, err := openbench.ParseRequest(args)
			if err != nil {
				return &cli.UsageError{Err: err}
			}
			if len(request.Extra) > 0 {
				cmd.PrintErrf("warning: ignoring %q\n", request.Extra)
			}
			return request.Run(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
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
