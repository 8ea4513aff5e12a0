package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/learn/gpucheck"
)

func newGPUCheckCommand() *cobra.Command {
	var suite gpucheck.Suite
	cmd := &cobra.Command{
		Use:   "gpu-check",
		Short: "Check and time the GPU's kernels",
		Long: `Check every self-play and training kernel against the CPU's code, and time them.
The exit status is 1 if there is no GPU or a check fails.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return suite.Run(cmd.Context(), cmd.OutOrStdout()) },
	}
	cmd.Flags().IntVar(&suite.Scale, "scale", 50, "check `N` times as much as the tests do on the host")
	cmd.Flags().DurationVar(&suite.Time, "time", 15*time.Second, "time each search for `DURATION`, and the rest for less")
	return cmd
}
