// Package train learns a network from self-play games.
//
// [Run] does everything but the arithmetic, which is a [Device]'s.
package train

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/sys/atomicfile"
)

// Options describe a run. Only Recipe and Files are needed.
type Options struct {
	Recipe
	Files   []string
	Initial *nnue.Network // to start from, in place of random weights; of the recipe's shape
	Teacher *nnue.Network // needed if TeacherWeight is above 0

	Open    Opener // default: the CPU
	Threads int    // default: one for each core

	// The files that are replaced at every point of the curve; "" for none. If the checkpoint exists, the
	// run resumes from it.
	Checkpoint, Network, Curve string

	PointSamples int64 // between points; default: a fiftieth of the run

	// Each is called, unless nil, on the goroutine of Run.
	OnStart func(Start)
	OnStep  func(samples int64)
	OnPoint func(Point)
}

// Start is what a run knows when it is about to take its first step.
type Start struct {
	Census
	Device      string
	HeldOut     int   // samples for validation
	Parts       int64 // how often the pool is filled in an epoch
	Done, Total int64 // samples; Done is above 0 when resuming
}

// Result is a finished run.
type Result struct {
	Network    *nnue.Network
	Curve      []Point
	Assessment Assessment
}

type trainer struct {
	Options
	state     *checkpoint
	stream    *stream
	device    Device
	heldOut   []Sample
	validator *cpuDevice
}

// Run trains a network. If ctx ends first, it saves a checkpoint and returns ctx's error.
func Run(ctx context.Context, o Options) (*Result, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if o.Threads <= 0 {
		o.Threads = runtime.GOMAXPROCS(0)
	}
	if o.Open == nil {
		o.Open = CPU(o.Threads)
	}
	if o.PointSamples <= 0 {
		o.PointSamples = divideUp(o.Samples, 50)
	}
	t := &trainer{Options: o}
	err := t.restore()
	if err != nil {
		return nil, err
	}
	t.device, err = o.Open(t.state.model, o.Batch)
	if err != nil {
		return nil, err
	}
	defer func() { _ = t.device.Close() }()
	if err := t.openData(ctx); err != nil {
		return nil, err
	}
	if err := t.learn(ctx); err != nil {
		return nil, err
	}
	return t.finish()
}

// check finds at once the mistakes that would otherwise show only after some training.
func (o *Options) check() error {
	if err := o.Validate(); err != nil {
		return err
	}
	if o.Initial != nil && o.Initial.Shape != o.Shape {
		return errors.New("wrong shape: the network to start from differs from the one to train")
	}
	if (o.Teacher != nil) != (o.TeacherWeight > 0) {
		return errors.New("a teacher needs a weight above 0, and such a weight needs a teacher")
	}
	for _, path := range []string{o.Checkpoint, o.Network, o.Curve} {
		if path != "" {
			file, err := atomicfile.Create(path)
			if err != nil {
				return err
			}
			file.Abort()
		}
	}
	return nil
}

func (t *trainer) openData(ctx context.Context) error {
	data, err := survey(ctx, t.Files, t.Threads)
	if err != nil {
		return err
	}
	if t.state.Step > 0 && data.Census != t.state.Data {
		const why = "it learnt from other games, or from the files in another order (%d games then, %d now)"
		return t.otherRun(fmt.Sprintf(why, t.state.Data.Games, data.Games))
	}
	t.state.Data = data.Census

	// The teacher comes after the held-out games, so that losses with and without one can be compared.
	data.lookAhead = t.LookAhead
	t.heldOut, err = data.load(ctx, nil, func(key uint64) bool { return data.heldOut(key, t.Validation) })
	if err != nil {
		return err
	}
	if t.Teacher != nil {
		data.teacher = newTeacher(t.Teacher, t.TeacherWeight)
	}

	t.stream = newStream(data, &t.Recipe, t.state.Cursor)
	t.validator = newCPU(t.state.model, validationBatch, t.Threads, availableKernels()[0])
	if t.OnStart != nil {
		t.OnStart(Start{
			Census:  data.Census,
			Device:  t.device.Name(),
			HeldOut: len(t.heldOut),
			Parts:   t.stream.parts,
			Done:    t.done(),
			Total:   t.steps() * int64(t.Batch),
		})
	}
	return nil
}

func (t *trainer) done() int64 { return t.state.Step * int64(t.Batch) }

func (t *trainer) learn(ctx context.Context) error {
	batch := make([]Sample, t.Batch)
	pointSteps := divideUp(t.PointSamples, int64(t.Batch))
	first := t.state.Step
	for t.state.Step < t.steps() {
		if err := t.stream.next(ctx, batch); err != nil {
			if t.state.Step == first {
				return err
			}
			return t.stop(err)
		}
		if err := t.step(batch); err != nil {
			return err
		}
		if t.state.Step%pointSteps == 0 {
			if err := t.addPoint(); err != nil {
				return err
			}
		}
	}
	if t.lastPoint() == t.done() {
		return nil
	}
	return t.addPoint()
}

func (t *trainer) step(batch []Sample) error {
	if err := t.device.Step(batch, t.update(t.state.Step+1)); err != nil {
		return err
	}
	t.state.Step++
	t.state.Cursor = t.stream.Cursor
	if t.takesSnapshot(t.state.Step) {
		if err := t.device.Store(t.state.model); err != nil {
			return err
		}
		t.state.Average.add(t.state.model)
	}
	if t.OnStep != nil {
		t.OnStep(t.done())
	}
	return nil
}

// stop saves the run, and returns why it stopped.
func (t *trainer) stop(cause error) error {
	if err := t.fetch(); err != nil {
		return err
	}
	if err := t.save(); err != nil {
		return err
	}
	return cause
}

// fetch brings the state up to date with the device.
func (t *trainer) fetch() error {
	loss, err := t.device.TakeLoss()
	if err != nil {
		return err
	}
	if math.IsNaN(loss) || math.IsInf(loss, 0) {
		return fmt.Errorf("the loss is %v after %d samples", loss, t.done())
	}
	t.state.Loss += loss
	return t.device.Store(t.state.model)
}

// lastPoint returns the number of samples at the end of the curve.
func (t *trainer) lastPoint() int64 {
	if len(t.state.Curve) == 0 {
		return 0
	}
	return t.state.Curve[len(t.state.Curve)-1].Samples
}

func (t *trainer) addPoint() error {
	if err := t.fetch(); err != nil {
		return err
	}
	point := Point{
		Samples:    t.done(),
		Rate:       t.rate(t.state.Step),
		Training:   t.state.Loss / float64(t.done()-t.lastPoint()),
		Validation: t.validator.validationLoss(t.state.best(), t.heldOut, float32(t.ResultWeight)),
	}
	t.state.Curve = append(t.state.Curve, point)
	t.state.Loss = 0
	if err := t.save(); err != nil {
		return err
	}
	if _, err := t.publish(); err != nil {
		return err
	}
	if t.OnPoint != nil {
		t.OnPoint(point)
	}
	return nil
}

// finish publishes once more, in case a kill came between the last checkpoint and its network.
func (t *trainer) finish() (*Result, error) {
	network, err := t.publish()
	if err != nil {
		return nil, err
	}
	assessment, err := t.validator.assess(t.state.best(), network, t.heldOut, float32(t.ResultWeight))
	return &Result{network, t.state.Curve, assessment}, err
}
