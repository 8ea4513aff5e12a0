package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/magicscan"
	"github.com/framchess/fram/magic"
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
			gpu, release, err := openGPU()
			if err != nil {
				return err
			}
			defer release()
			c := gpuCheck{cmd.OutOrStdout(), gpu, 3 * time.Second, 1 << 10}
			if quick {
				c.shards = 1 << 16
			}
			fmt.Fprintf(c.out, "%s against %d threads of the %s\n", gpu.Name(), runtime.GOMAXPROCS(0), magicscan.CPU{}.Name())
			if err := c.compare(cmd.Context()); err != nil || quick {
				return err
			}
			return errors.Join(c.counts(cmd.Context()), c.speeds(cmd.Context()))
		},
	}
	cmd.Flags().BoolVar(&quick, "quick", false, "only compare small jobs; time nothing")
	return cmd
}

type gpuCheck struct {
	out    io.Writer
	gpu    magic.Device
	span   time.Duration // of each timing
	shards int           // a comparison does one of so many
}

func target(scheme magic.Scheme, name string) *magic.Target {
	t, err := magic.Sliders{Scheme: scheme}.Target(name, 0)
	if err != nil {
		panic(err) // the names are constants
	}
	return t
}

// compare gives both devices the same part of each kind of enumeration, then runs a search, in
// which the CPU checks every multiplier that the GPU draws.
func (c *gpuCheck) compare(ctx context.Context) error {
	for _, job := range []struct {
		scheme magic.Scheme
		name   string
		ones   int
	}{{magic.FoldXor, "e4:file", 0}, {magic.FoldXor, "a1:rank", 0}, {magic.Black, "e4:rook", 8}, {magic.White, "c1:bishop", 7}, {magic.WhiteSplit, "d4:bishop", 8}} {
		var answers [2]*magic.Census
		for i, device := range []magic.Device{nil, c.gpu} {
			t, o := target(job.scheme, job.name), magic.Options{Device: device, Shard: magic.Shard{Index: c.shards / 3, Count: c.shards}}
			var err error
			if job.ones == 0 {
				answers[i], err = t.Count(ctx, o)
			} else {
				answers[i], err = t.Sparse(ctx, job.ones, 0, o)
			}
			if err != nil {
				return err
			}
		}
		if !reflect.DeepEqual(answers[0], answers[1]) {
			return fmt.Errorf("%s: the CPU found %+v, but the GPU %+v", job.name, answers[0], answers[1])
		}
		fmt.Fprintf(c.out, "ok: %s, %s: both find %d valid of %d, with equal bit counts\n", answers[0].Target, answers[0].Population, answers[0].Valid, answers[0].Tried)
	}
	return nil
}

// counts sweeps the lines whose counts are known.
func (c *gpuCheck) counts(ctx context.Context) error {
	for _, line := range []struct {
		name  string
		valid uint64
	}{{"a1:rank", 120_406_420}, {"a1:file", 558_212}, {"a1:diagonal", 349_216}, {"e4:file", 380_779_168}} {
		start := time.Now()
		census, err := target(magic.FoldXor, line.name).Count(ctx, magic.Options{Device: c.gpu})
		if err != nil {
			return err
		}
		if census.Valid != line.valid {
			return fmt.Errorf("%s: the GPU counts %d valid multipliers, not %d", line.name, census.Valid, line.valid)
		}
		fmt.Fprintf(c.out, "ok: %s has %d; %.1f billion/s with bit counts\n", line.name, line.valid, float64(census.Tried)/time.Since(start).Seconds()/1e9)
	}
	table, err := magic.Search(ctx, magic.Sliders{Scheme: magic.Black, Files: 5, Ranks: 5}, magic.Options{Device: c.gpu, Time: 3 * c.span, Passes: 1})
	if err == nil {
		fmt.Fprintf(c.out, "ok: a search with the GPU's draws and mutations made %s\n", describe(table))
	}
	return err
}

// speeds runs each kind of work on both devices for a while.
func (c *gpuCheck) speeds(ctx context.Context) error {
	fold, rook := target(magic.FoldXor, "a1:file"), target(magic.Black, "a1:rook")
	for _, work := range []struct {
		name string
		run  func(magic.Options) (*magic.Census, error)
	}{
		{"32-bit sweep, a1:file", func(o magic.Options) (*magic.Census, error) {
			if o.Device != nil {
				o.Shard = magic.Shard{}
			}
			return fold.Count(ctx, o)
		}},
		{"12-bit rook, draws of 8 bits", func(o magic.Options) (*magic.Census, error) {
			return rook.Estimate(ctx, 8, magic.Options{Device: o.Device, Time: c.span})
		}},
		{"12-bit rook, up to 8 bits", func(o magic.Options) (*magic.Census, error) {
			if o.Device != nil {
				o.Shard.Index, o.Shard.Count = o.Shard.Index%4, 4
			}
			return rook.Sparse(ctx, 8, 0, o)
		}},
	} {
		var rates [2]float64
		for i, device := range []magic.Device{nil, c.gpu} {
			start, tried := time.Now(), uint64(0)
			for part := 0; time.Since(start) < c.span; part++ {
				census, err := work.run(magic.Options{Device: device, Shard: magic.Shard{Index: part * 37 % 64, Count: 64}})
				if err != nil {
					return err
				}
				tried += census.Tried
			}
			rates[i] = float64(tried) / time.Since(start).Seconds()
		}
		fmt.Fprintf(c.out, "%s: GPU %.2f billion/s, CPU %.3f billion/s, ratio %.1f\n", work.name, rates[1]/1e9, rates[0]/1e9, rates[1]/rates[0])
	}
	return nil
}
