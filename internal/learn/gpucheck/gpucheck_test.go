package gpucheck

import (
	"testing"

	"github.com/framchess/fram/internal/learn/gpuplay"
	"github.com/framchess/fram/internal/learn/gputrain"
	"github.com/framchess/fram/internal/sys/cuda/cudatest"
)

func TestKernels(t *testing.T) {
	suite := Suite{Device: cudatest.Open(t, gpuplay.Source, gputrain.Source), Scale: 1}
	timings := suite.Timings()
	checks := append(suite.Checks(), timings[0], timings[2], timings[4]) // one of each kind
	if testing.Short() {
		checks = checks[:4]
	}
	for _, check := range checks {
		t.Run(check.Name, func(t *testing.T) {
			found, err := check.Run(t.Context())
			t.Log(found)
			if err != nil {
				t.Error(err)
			}
		})
	}
}
