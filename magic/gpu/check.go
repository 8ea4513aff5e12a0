package gpu

import (
	"context"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"time"

	"github.com/framchess/fram/magic"
	"github.com/framchess/fram/magic/internal/scan"
)

const timingSpan = 3 * time.Second

// Check gives the GPU and the CPU the same work, and fails if their answers differ. Unless it is
// quick, it also repeats known counts and times both, which takes about a minute. It reports to out.
func (g *GPU) Check(ctx context.Context, out io.Writer, quick bool) error {
	fmt.Fprintf(out, "%s against %d threads of the %s\n", g.Name(), runtime.GOMAXPROCS(0), scan.CPU{}.Name())
	if quick {
		return g.compare(ctx, out, 1<<16)
	}
	if err := g.compare(ctx, out, 1<<10); err != nil {
		return err
	}
	if err := g.checkCounts(ctx, out); err != nil {
		return err
	}
	if err := g.checkSearch(ctx, out); err != nil {
		return err
	}
	return g.timeBoth(ctx, out)
}

func target(scheme magic.Scheme, name string) *magic.Target {
	t, err := magic.Sliders{Scheme: scheme}.Target(name, 0)
	if err != nil {
		panic(err) // the names are constants
	}
	return t
}

// compare gives both devices the same one of so many parts of each kind of enumeration.
func (g *GPU) compare(ctx context.Context, out io.Writer, parts int) error {
	for _, job := range []struct {
		target *magic.Target
		ones   int // zero for a sweep
	}{
		{target(magic.FoldXor, "e4:file"), 0},
		{target(magic.FoldXor, "a1:rank"), 0},
		{target(magic.Black, "e4:rook"), 8},
		{target(magic.White, "c1:bishop"), 7},
		{target(magic.WhiteSplit, "d4:bishop"), 8},
	} {
		run := func(device magic.Device) (*magic.Census, error) {
			o := magic.Options{Device: device, Shard: magic.Shard{Index: parts / 3, Count: parts}}
			if job.ones == 0 {
				return job.target.Count(ctx, o)
			}
			return job.target.Sparse(ctx, job.ones, 0, o)
		}
		want, err := run(nil)
		if err != nil {
			return err
		}
		got, err := run(g)
		if err != nil {
			return err
		}
		if !reflect.DeepEqual(got, want) {
			return fmt.Errorf("%s: the CPU found %+v, but the GPU %+v", want.Target, want, got)
		}
		fmt.Fprintf(out, "ok: %s, %s: both find %d valid of %d, with equal bit counts\n",
			want.Target, want.Population, want.Valid, want.Tried)
	}
	return nil
}

// checkCounts sweeps the lines whose counts are known.
func (g *GPU) checkCounts(ctx context.Context, out io.Writer) error {
	for _, line := range []struct {
		name  string
		valid uint64
	}{{"a1:rank", 120_406_420}, {"a1:file", 558_212}, {"a1:diagonal", 349_216}, {"e4:file", 380_779_168}} {
		start := time.Now()
		census, err := target(magic.FoldXor, line.name).Count(ctx, magic.Options{Device: g})
		if err != nil {
			return err
		}
		if census.Valid != line.valid {
			return fmt.Errorf("%s: the GPU counts %d valid multipliers, not %d", line.name, census.Valid, line.valid)
		}
		rate := float64(census.Tried) / time.Since(start).Seconds()
		fmt.Fprintf(out, "ok: %s has %d; %.1f billion/s with bit counts\n", line.name, line.valid, rate/1e9)
	}
	return nil
}

// checkSearch runs a search, in which the CPU checks every multiplier that the GPU draws.
func (g *GPU) checkSearch(ctx context.Context, out io.Writer) error {
	problem := magic.Sliders{Scheme: magic.Black, Files: 5, Ranks: 5}
	table, err := magic.Search(ctx, problem, magic.Options{Device: g, Time: 3 * timingSpan, Passes: 1})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "ok: a search with the GPU's draws and mutations made %d entries\n", table.Entries)
	return nil
}

// work is one kind of job to time.
type work struct {
	name     string
	gpuParts int // a GPU takes larger parts than the CPU's 64ths, or it would mostly wait
	run      func(magic.Options) (*magic.Census, error)
}

// timeBoth runs each kind of work on both devices for a while.
func (g *GPU) timeBoth(ctx context.Context, out io.Writer) error {
	fold := target(magic.FoldXor, "a1:file")
	rook := target(magic.Black, "a1:rook")
	for _, w := range []work{
		{"32-bit sweep, a1:file", 1, func(o magic.Options) (*magic.Census, error) {
			return fold.Count(ctx, o)
		}},
		{"12-bit rook, draws of 8 bits", 1, func(o magic.Options) (*magic.Census, error) {
			return rook.Estimate(ctx, 8, magic.Options{Device: o.Device, Time: timingSpan})
		}},
		{"12-bit rook, up to 8 bits", 4, func(o magic.Options) (*magic.Census, error) {
			return rook.Sparse(ctx, 8, 0, o)
		}},
	} {
		cpuRate, err := w.rate(nil, 64)
		if err != nil {
			return err
		}
		gpuRate, err := w.rate(g, w.gpuParts)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s: GPU %.2f billion/s, CPU %.3f billion/s, ratio %.1f\n",
			w.name, gpuRate/1e9, cpuRate/1e9, gpuRate/cpuRate)
	}
	return nil
}

// rate returns the multipliers a second that a device tries.
func (w work) rate(device magic.Device, parts int) (float64, error) {
	start := time.Now()
	var tried uint64
	for i := 0; time.Since(start) < timingSpan; i++ {
		// Parts differ in cost, so hop among them.
		part := magic.Shard{Index: i * 37 % parts, Count: parts}
		census, err := w.run(magic.Options{Device: device, Shard: part})
		if err != nil {
			return 0, err
		}
		tried += census.Tried
	}
	return float64(tried) / time.Since(start).Seconds(), nil
}
