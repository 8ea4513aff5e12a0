package main

import (
	"github.com/spf13/cobra"

	"github.com/framchess/fram/magic/gpu"
)

func newGPUCheckCommand() *cobra.Command {
	var quick bool
	cmd := &cobra.Command{
		Use:   "gpu-check",
		Short: "Check and time each GPU kernel against the CPU",
		Long: `Give the GPU and the CPU the same work, check that their answers are equal, and
time both. It takes about a minute, and fails if there is no GPU or any answer differs.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			card, err := gpu.Open()
			if err != nil {
				return err
			}
			defer card.Close()
			return card.Check(cmd.Context(), cmd.OutOrStdout(), quick)
		},
	}
	cmd.Flags().BoolVar(&quick, "quick", false, "only compare small jobs; time nothing")
	return cmd
}
