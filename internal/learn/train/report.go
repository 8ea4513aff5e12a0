package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/framchess/fram/internal/cli"
)

// RunAloud is Run for a person: it tells log how the run goes, and writes the final figures to out.
func RunAloud(ctx context.Context, o Options, out, log io.Writer) error {
	r := &reporter{log: log, options: &o}
	o.OnStart = r.start
	o.OnStep = r.step
	o.OnPoint = r.point
	result, err := Run(ctx, o)
	r.bar.Close()
	if errors.Is(err, context.Canceled) && r.done > 0 {
		fmt.Fprintf(log, "Stopped after %d samples. The same command resumes from %s.\n", r.done, o.Checkpoint)
	}
	if err != nil {
		return err
	}
	result.write(out, o.Network)
	return nil
}

func (r *Result) write(out io.Writer, path string) {
	last, a := r.Curve[len(r.Curve)-1], r.Assessment
	fmt.Fprintf(out, "network       %s, %s\n", path, r.Network.Describe())
	fmt.Fprintf(out, "samples       %d\n", last.Samples)
	fmt.Fprintf(out, "training      %.6f\n", last.Training)
	if a.Positions > 0 {
		fmt.Fprintf(out, "validation    %.6f\n", last.Validation)
		fmt.Fprintf(out, "quantisation  score off by %.2f on average and %.1f at most, loss %+.6f, over %d positions\n",
			a.MeanError, a.MaxError, a.QuantisedLoss-a.FloatLoss, a.Positions)
		fmt.Fprintf(out, "units         %d dead, %d saturated\n", a.Dead, a.Saturated)
	}
}

// reporter shows a bar on a terminal, and a line for each point of the curve.
type reporter struct {
	log     io.Writer
	options *Options
	bar     *cli.Progress

	done, total int64
	since       time.Time // the last line
	doneThen    int64
}

func (r *reporter) start(s Start) {
	fmt.Fprintf(r.log, "%d games, %d scored positions, %d samples held out\n", s.Games, s.Positions, s.HeldOut)
	if s.Parts > 1 {
		fmt.Fprintf(r.log, "The pool holds 1/%d of the games at a time\n", s.Parts)
	}
	fmt.Fprintf(r.log, "Training %s on %s\n", r.options.Shape.Describe(), s.Device)
	if s.Done > 0 {
		fmt.Fprintf(r.log, "Resuming from %s after %d samples\n", r.options.Checkpoint, s.Done)
	}
	r.done, r.total = s.Done, s.Total
	if s.Done < s.Total {
		r.bar = cli.NewProgress(r.log, s.Total-s.Done, "training")
	}
}

func (r *reporter) step(samples int64) {
	r.bar.Add(samples - r.done)
	r.done = samples

	// Loading ends with the first step, and does not count towards the speed.
	if r.since.IsZero() {
		r.since, r.doneThen = time.Now(), samples
	}
}

func (r *reporter) point(p Point) {
	percent := 100 * float64(p.Samples) / float64(r.total)
	line := fmt.Sprintf("%5.1f%%  %7.1fM samples  rate %.2e  loss %.6f", percent, float64(p.Samples)/1e6, p.Rate, p.Training)
	if p.Validation > 0 {
		line += fmt.Sprintf("  validation %.6f", p.Validation)
	}
	if seconds := time.Since(r.since).Seconds(); p.Samples > r.doneThen && seconds > 0 {
		speed := float64(p.Samples-r.doneThen) / seconds
		left := time.Duration(min(float64(r.total-p.Samples)/speed, 1e9)) * time.Second
		line += fmt.Sprintf("  %.0f samples/s  %v left", speed, left)
	}
	r.since, r.doneThen = time.Now(), p.Samples
	r.bar.Clear()
	fmt.Fprintln(r.log, line)
}
