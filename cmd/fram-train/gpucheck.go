package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/learn/gpucheck"
	"github.com/framchess/fram/internal/sys/cuda"
)

func newGPUCheckCommand() *cobra.Command {
	var suite gpucheck.Suite
	cmd := &cobra.Command{
		Use:   "gpu-check",
		Short: "Check and time the GPU's kernels",
		Long: `Check every self-play and training kernel against the CPU's code, and time them.
The exit status is 1 if there is no GPU or a check fails.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if err := checkBounds(bound{"scale", float64(suite.Scale), 1, 1000}, bound{"time", suite.Time.Seconds(), 0, 3600}); err != nil {
				return err
			}
			if suite.Device, err = cuda.Open(); err != nil {
				return err
			}
			defer func() { _ = suite.Device.Close() }()
			return runGPUChecks(cmd, &suite)
		},
	}
	cmd.Flags().IntVar(&suite.Scale, "scale", 50, "check `N` times as much as the tests do on the host")
	cmd.Flags().DurationVar(&suite.Time, "time", 15*time.Second, "time each search for `DURATION`, and the rest for less")
	return cmd
}

func runGPUChecks(cmd *cobra.Command, suite *gpucheck.Suite) error {
	out, d, failed := cmd.OutOrStdout(), suite.Device, 0
	fmt.Fprintf(out, "%s, %d multiprocessors, compute capability %d.%d\n", d.Name, d.Multiprocessors, d.Capability/10, d.Capability%10)
	for _, check := range append(suite.Checks(), suite.Timings()...) {
		found, err := check.Run(cmd.Context())
		if cmd.Context().Err() != nil {
			return cmd.Context().Err()
		}
		status := "ok"
		if err != nil {
			status, found, failed = "FAIL", err.Error(), failed+1
		}
		fmt.Fprintf(out, "%-4s  %-23s  %s\n", status, check.Name, found)
	}
	if failed > 0 {
		return fmt.Errorf("%d checks failed", failed)
	}
	return nil
}
