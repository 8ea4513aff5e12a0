package main

import (
	"bytes"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/sys/atomicfile"
	"github.com/framchess/fram/internal/sys/device"
	"github.com/framchess/fram/magic"
	"github.com/framchess/fram/magic/gpu"
)

// runFlags are the flags of every command that does long work.
type runFlags struct {
	options magic.Options
	device  device.Choice
	shard   string
	output  string
}

func (f *runFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Uint64Var(&f.options.Seed, "seed", 0, "start the random draws from `N`")
	flags.IntVar(&f.options.Threads, "threads", 0, "use `N` threads (default: every core)")
	flags.Var(&f.device, "device", "test multipliers on the `auto|cpu|gpu`")
	flags.StringVar(&f.shard, "shard", "", cli.ShardUsage)
}

// start returns the options that the flags ask for, and a function to call when the work ends.
func (f *runFlags) start(cmd *cobra.Command) (o magic.Options, stop func(), err error) {
	o = f.options
	if o.Time < 0 || o.Rounds < 0 || o.Passes < 0 || o.Threads < 0 {
		return o, nil, cli.Usagef("--time, --rounds, --passes and --threads cannot be negative")
	}
	shard, err := cli.Shard(f.shard)
	if err != nil {
		return o, nil, err
	}
	o.Shard = magic.Shard(shard)
	card, err := device.OpenWith(f.device, cmd.ErrOrStderr(), gpu.Open)
	if err != nil {
		return o, nil, err
	}
	release := func() {}
	if card != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "using the", card.Name())
		o.Device = card
		release = func() { card.Close() }
	} else if f.device == device.Auto {
		fmt.Fprintln(cmd.ErrOrStderr(), "using the CPU")
	}
	const steps = 1000
	meter := cli.NewMeter(cmd.ErrOrStderr(), steps, "starting", 30*time.Second)
	o.Progress = func(done float64, status string) {
		meter.Set(int64(done*steps), func() string { return status })
	}
	return o, func() { meter.Close(); release() }, nil
}

// output sends what fill writes to a file, replaced only if fill succeeds, or to standard output.
// The file is opened first, so a bad path fails before long work.
func output(cmd *cobra.Command, path string, fill func(io.Writer) error) error {
	if path == "" || path == "-" {
		return fill(cmd.OutOrStdout())
	}
	probe, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	probe.Abort() // a killed run must leave no half-made file behind
	var text bytes.Buffer
	if err := fill(&text); err != nil {
		return err
	}
	return atomicfile.WriteFile(path, text.Bytes())
}
