package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/eval/classic"
	"github.com/framchess/fram/internal/sys/atomicfile"
)

// maxPositions would take about 50 GiB.
const maxPositions = 100_000_000

// Validate returns a usage error that names the flag of a bad option, or nil.
func (o *Options) Validate() error {
	switch {
	case !(o.Rate > 0 && o.Rate <= 100):
		return cli.Usagef("--rate is %v, but must be above 0 and at most 100", o.Rate)
	case !(o.Prior >= 0.01):
		return cli.Usagef("--prior is %v, but must be at least 0.01", o.Prior)
	case o.Threads < 0:
		return cli.Usagef("--threads is %d, but must not be negative", o.Threads)
	}
	return errors.Join(
		cli.Within("positions", o.Positions, 1, maxPositions),
		cli.Within("epochs", o.Epochs, 1, 10000),
		cli.Within("result-share", o.Result, 0, 1),
	)
}

// Run tunes on the files, and writes the weights as Go source to output. A summary goes to out, and
// progress to log. 0 threads means one for each core.
func Run(ctx context.Context, files []string, output string, o Options, out, log io.Writer) error {
	// The heap is nearly all traced positions, so the usual room for garbage would double it.
	defer debug.SetGCPercent(debug.SetGCPercent(10))
	o.Threads = cmp.Or(o.Threads, runtime.GOMAXPROCS(0))

	// An output that cannot be written should fail now, not after the work.
	file, err := atomicfile.Create(output)
	if err != nil {
		return err
	}
	defer file.Abort()

	data, err := loadWithProgress(ctx, files, o, log)
	if err != nil {
		return err
	}
	weights, err := fitWithProgress(ctx, data, o, log)
	if err != nil {
		return err
	}
	train, heldOut := data.Size()
	loss, inUse := data.Loss(weights), classic.Tuned()
	note := fmt.Sprintf("It was tuned on %d positions for %d epochs, to a held-out loss of %.6f.", train, o.Epochs, loss)
	source, err := Source(weights, note)
	if err != nil {
		return err
	}
	if _, err := file.Write(source); err != nil {
		return err
	}
	if err := file.Commit(); err != nil {
		return err
	}
	fmt.Fprintf(out, "weights    %s, %d pairs\n", output, classic.Count)
	fmt.Fprintf(out, "positions  %d, and %d held out\n", train, heldOut)
	_, err = fmt.Fprintf(out, "loss       %.6f held out; the weights in use have %.6f\n", loss, data.Loss(&inUse))
	return err
}

func loadWithProgress(ctx context.Context, files []string, o Options, log io.Writer) (*Data, error) {
	bar := cli.NewProgress(log, int64(o.Positions), "sampling")
	data, err := Load(ctx, files, o, func(added int) { bar.Add(int64(added)) })
	bar.Close()
	if err != nil {
		return nil, err
	}
	if train, heldOut := data.Size(); train+heldOut < o.Positions*9/10 {
		fmt.Fprintf(log, "The games gave only %d of the %d positions asked for.\n", train+heldOut, o.Positions)
	}
	return data, nil
}

func fitWithProgress(ctx context.Context, data *Data, o Options, log io.Writer) (*classic.Weights, error) {
	bar := cli.NewProgress(log, int64(o.Epochs), "tuning")
	defer bar.Close()
	return Fit(ctx, data, o, func(e Epoch) {
		bar.Clear()
		fmt.Fprintf(log, "epoch %3d  training %.6f  held out %.6f\n", e.Number, e.Train, e.HeldOut)
		bar.Add(1)
	})
}
