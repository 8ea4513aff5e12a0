package gpuscan

import (
	"slices"
	"testing"

	"github.com/framchess/fram/internal/sys/cuda/cudatest"
	"github.com/framchess/fram/magic/internal/scan"
)

// The kernels, compiled for the host, must find exactly what the Go code finds.
func TestKernelsMatchCPU(t *testing.T) {
	gpu, err := newGPU(cudatest.Open(t, "magic/internal/gpuscan/kernels/scan.cu"), 17000, 700) // several launches each
	if err != nil {
		t.Fatal(err)
	}
	r := scan.Random(3)
	for _, shape := range []struct {
		form       scan.Form
		bits, keys int
	}{
		{scan.Mul32, 6, 16}, {scan.Mul32, 8, 30}, {scan.Split32, 7, 20},
		{scan.Mul64, 12, 100}, {scan.Mul64, 14, 20}, {scan.Mul64, 3, 1},
	} {
		keys, values := make([]uint64, shape.keys), make([]uint64, shape.keys)
		for i := range keys {
			keys[i], values[i] = r.Next()>>(64-shape.form.Width()), uint64(r.Below(9))
		}
		set := scan.NewSet(shape.form, shape.bits, keys, values)
		jobs := []scan.Job{
			{Kind: scan.Uniform}, {Kind: scan.Uniform, Ones: 9}, {Kind: scan.Sparse, Ones: 14}, {Kind: scan.Draw},
			{Kind: scan.Draw, Parents: []uint64{0, ^uint64(0), r.Thin(), r.Next()}},
		}
		if shape.form == scan.Mul32 {
			jobs = append(jobs, scan.Job{Kind: scan.Sweep, Base: 12345, Step: 0x9e3779b9})
		}
		for _, job := range jobs {
			job.First, job.Count = 777, 1501
			job.Seed = r.Next()
			job.Keep = 20001
			job.Tally = true
			job.MaxScore = scan.AnyScore
			if job.Kind == scan.Sweep && set.Narrow() {
				job.Count = 20001
			}
			all := compare(t, gpu, set, job)
			if len(all) == 0 {
				t.Fatalf("%+v, kind %d: nothing was valid, so nothing was compared", shape, job.Kind)
			}
			f := set.Footprint(all[len(all)/2], nil)
			job.MaxScore = set.Score(f.Slots, f.Span)
			good := compare(t, gpu, set, job)

			job.Distinct = true
			distinct, err := gpu.Scan(set, job)
			got, want := footprints(set, distinct.Hits), footprints(set, good)
			if err != nil || got != want || len(distinct.Hits) > want+want/10+1 {
				t.Errorf("%+v, kind %d: %d hits with %d footprints, want %d; error %v",
					shape, job.Kind, len(distinct.Hits), got, want, err)
			}
			job.Distinct, job.Keep = false, 1
			if few, err := gpu.Scan(set, job); err != nil || len(few.Hits) != 1 || few.Valid != uint64(len(good)) {
				t.Errorf("keeping 1 gave %d of %d, want 1 of %d; error %v", len(few.Hits), few.Valid, len(good), err)
			}
		}
	}
}

func compare(t *testing.T, gpu *GPU, set *scan.Set, job scan.Job) []uint64 {
	t.Helper()
	want, _ := scan.CPU{}.Scan(set, job)
	got, err := gpu.Scan(set, job)
	slices.Sort(want.Hits)
	slices.Sort(got.Hits)
	if err != nil || got.Valid != want.Valid || got.Ones != want.Ones || !slices.Equal(got.Hits, want.Hits) {
		t.Fatalf("form %d, %d bits, job %+v: %d valid, want %d; error %v", set.Form, set.Bits, job, got.Valid, want.Valid, err)
	}
	return want.Hits
}

func footprints(set *scan.Set, multipliers []uint64) int {
	seen := map[uint64]bool{}
	for _, m := range multipliers {
		var sum uint64
		for _, word := range set.Footprint(m, nil).Words {
			sum = scan.Mix(sum) + word
		}
		seen[sum] = true
	}
	return len(seen)
}
