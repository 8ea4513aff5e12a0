package magic

import (
	"testing"

	"github.com/framchess/fram/magic/internal/scan"
)

// BenchmarkRookCandidates tests multipliers on one core, a chunk at a time as counts do.
func BenchmarkRookCandidates(b *testing.B) {
	set := must(Sliders{Scheme: Black}.Target("a1:rook", 0)).set
	for name, job := range map[string]scan.Job{
		"any":    {Kind: scan.Uniform},
		"8-bits": {Kind: scan.Uniform, Ones: 8},
		"sparse": {Kind: scan.Sparse, Ones: 8},
	} {
		b.Run(name, func(b *testing.B) {
			r := scan.Random(1)
			job.Count, job.MaxScore = 1<<20, scan.AnyScore
			for b.Loop() {
				job.First = r.Next() >> 32
				must(scan.CPU{}.Scan(set, job))
			}
			b.ReportMetric(float64(b.N)*float64(job.Count)/b.Elapsed().Seconds()/1e6, "million/s")
		})
	}
}
