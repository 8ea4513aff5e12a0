// Package finder runs the work of fram-magic: it gives package magic a device, a shard, a progress
// meter and a store, and writes the result.
package finder

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/sys/device"
	"github.com/framchess/fram/magic"
	"github.com/framchess/fram/magic/gpu"
)

// Job is long work, as the flags describe it.
type Job struct {
	magic.Options
	Choice   device.Choice
	Part     string // the value of --shard
	Output   string
	StoreMiB int
}

const (
	noStore    = "none"
	meterSteps = 1000
)

// options returns what the flags ask for, but for the device.
func (j *Job) options(cmd *cobra.Command) (magic.Options, error) {
	o := j.Options
	if o.Time < 0 || o.Rounds < 0 || o.Passes < 0 || o.Refits < 0 || o.Threads < 0 {
		return o, cli.Usagef("--time, --rounds, --passes, --refits and --threads cannot be negative")
	}
	if cmd.Flags().Changed("store-size") && (j.StoreMiB < 1 || j.StoreMiB > 1024) {
		return o, cli.Usagef("--store-size must be from 1 to 1024")
	}
	o.StoreBytes = j.StoreMiB << 20
	if cmd.Flags().Changed("time") && o.Time == 0 {
		o.Time = 1 // as little as possible, not the default
	}
	shard, err := cli.Shard(j.Part)
	o.Shard = magic.Shard(shard)
	return o, err
}

// run calls work with the job's options. Unless problem is nil, the store is by default beside the output.
func (j *Job) run(cmd *cobra.Command, problem any, work func(magic.Options) error) error {
	o, err := j.options(cmd)
	if err != nil {
		return err
	}
	if err := checkWritable(j.Output); err != nil {
		return err
	}
	stderr := cmd.ErrOrStderr()
	card, err := device.OpenWith(j.Choice, stderr, gpu.Open)
	if err != nil {
		return err
	}
	if card != nil {
		defer card.Close()
		fmt.Fprintln(stderr, "using the", card.Name())
		o.Device = card
	} else if j.Choice == device.Auto {
		fmt.Fprintln(stderr, "using the CPU")
	}
	o.Store = j.storePath(problem, o.Shard)
	o.Checkpoint = o.Store // each kind of work reads one of the two
	if _, err := os.Stat(o.Store); err == nil {
		fmt.Fprintln(stderr, "resuming from", o.Store)
	}
	meter := cli.NewMeter(stderr, meterSteps, "starting", 30*time.Second)
	defer meter.Close()
	o.Progress = func(done float64, status string) {
		meter.Set(int64(done*meterSteps), func() string { return status })
	}
	return work(o)
}

// storePath names the default store after the problem and the shard as well as the output, so
// that reusing an output's name never meets a store that does not fit.
func (j *Job) storePath(problem any, shard magic.Shard) string {
	switch {
	case j.Store == noStore:
		return ""
	case j.Store != "" || problem == nil || isStandardOutput(j.Output):
		return j.Store
	}
	if info, err := os.Stat(j.Output); err == nil && !info.Mode().IsRegular() {
		return ""
	}
	sum := crc32.ChecksumIEEE(fmt.Append(nil, problem, shard))
	return fmt.Sprintf("%s.%08x.store", strings.TrimSuffix(j.Output, ".json"), sum)
}

// Search runs a search for a problem, and writes its table.
func Search[P any](cmd *cobra.Command, j *Job, p P, search func(context.Context, P, magic.Options) (*magic.Table, error)) error {
	return j.table(cmd, p, func(o magic.Options) (*magic.Table, error) { return search(cmd.Context(), p, o) })
}

func (j *Job) table(cmd *cobra.Command, problem any, find func(magic.Options) (*magic.Table, error)) error {
	var table *magic.Table
	err := j.run(cmd, problem, func(o magic.Options) (err error) {
		table, err = find(o)
		return err
	})
	if err != nil {
		return err
	}
	table.Command = commandLine(cmd)
	if err := write(cmd, j.Output, table.Write); err != nil {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), table.Summary())
	if cmd.Context().Err() != nil {
		return errors.New("interrupted; the table is the best so far")
	}
	return nil
}

// commandLine returns the command with the flags that shape its table.
func commandLine(cmd *cobra.Command) string {
	words := append([]string{cmd.CommandPath()}, cmd.Flags().Args()...)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch value := flag.Value.String(); {
		case flag.Name == "output" || flag.Name == "store":
		case flag.Value.Type() != "bool":
			words = append(words, "--"+flag.Name, value)
		case value == "true":
			words = append(words, "--"+flag.Name)
		}
	})
	return strings.Join(words, " ")
}

// Census runs a count, prints it, and writes it to the output as JSON if there is one.
func (j *Job) Census(cmd *cobra.Command, target *magic.Target, asJSON bool, take func(magic.Options) (*magic.Census, error)) error {
	// These flags choose the multipliers, so they name the store.
	problem := fmt.Sprint(cmd.Name(), target)
	for _, name := range []string{"ones", "list", "estimate", "seed"} {
		if flag := cmd.Flag(name); flag != nil {
			problem += " " + flag.Value.String()
		}
	}
	var census *magic.Census
	err := j.run(cmd, problem, func(o magic.Options) (err error) {
		census, err = take(o)
		return err
	})
	if err != nil {
		return err
	}
	return j.report(cmd, census, asJSON)
}

func (j *Job) report(cmd *cobra.Command, census *magic.Census, asJSON bool) error {
	show := census.WriteText
	if asJSON || j.Output == "-" {
		show = census.Write
	}
	if !isStandardOutput(j.Output) {
		if err := write(cmd, j.Output, census.Write); err != nil {
			return err
		}
	}
	return show(cmd.OutOrStdout())
}

// Merge joins the shards of a search or of a count, as the first file shows.
func (j *Job) Merge(cmd *cobra.Command, paths []string) error {
	if _, err := Read(cmd, paths[0], magic.ReadCensus); err != nil {
		return j.table(cmd, nil, func(o magic.Options) (*magic.Table, error) { return magic.Merge(cmd.Context(), paths, o) })
	}
	var shards []*magic.Census
	for _, path := range paths {
		census, err := Read(cmd, path, magic.ReadCensus)
		if err != nil {
			return err
		}
		shards = append(shards, census)
	}
	sum, err := magic.MergeCensuses(shards)
	if err != nil {
		return err
	}
	return j.report(cmd, sum, false)
}
