// Package train learns a network from self-play games.
//
// [Run] does everything but the arithmetic, which is a [Device]'s.
package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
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
	if t.device, err = o.Open(t.state.model, o.Batch); err != nil {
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

// restore reads the checkpoint, or makes the state of a new run.
func (t *trainer) restore() error {
	state, err := loadCheckpoint(t.Checkpoint)
	switch {
	case t.Checkpoint == "" || errors.Is(err, fs.ErrNotExist):
		state = &checkpoint{model: NewModel(t.Shape, t.Seed)}
		if t.Initial != nil {
			state.model = ModelOf(t.Initial)
		}
	case err != nil:
		return err
	case t.difference(&state.Recipe) != "":
		return t.otherRun(t.difference(&state.Recipe))
	case state.Step > t.steps():
		return t.otherRun(fmt.Sprintf("it has already seen %d samples", state.Step*int64(t.Batch)))
	}
	t.state, state.Recipe = state, t.Recipe
	return nil
}

func (t *trainer) otherRun(why string) error {
	return fmt.Errorf("checkpoint %s is of another run: %s; to start afresh, remove it or choose another name", t.Checkpoint, why)
}

func (t *trainer) openData(ctx context.Context) error {
	data, err := survey(ctx, t.Files, t.Threads)
	if err != nil {
		return err
	}
	if t.state.Step > 0 && data.Census != t.state.Data {
		return t.otherRun(fmt.Sprintf("it learnt from other games, or from the files in another order (%d games then, %d now)", t.state.Data.Games, data.Games))
	}
	data.lookAhead = t.LookAhead
	if t.heldOut, err = data.load(ctx, nil, func(key uint64) bool { return data.heldOut(key, t.Validation) }); err != nil {
		return err
	}
	t.state.Data, t.stream = data.Census, newStream(data, &t.Recipe, t.state.Cursor)
	t.validator = newCPU(t.state.model, validationBatch, t.Threads, availableKernels()[0])
	if t.OnStart != nil {
		t.OnStart(Start{data.Census, t.device.Name(), len(t.heldOut), t.stream.parts, t.done(), t.steps() * int64(t.Batch)})
	}
	return nil
}

func (t *trainer) done() int64 { return t.state.Step * int64(t.Batch) }

func (t *trainer) learn(ctx context.Context) error {
	batch, pointSteps, first := make([]Sample, t.Batch), divideUp(t.PointSamples, int64(t.Batch)), t.state.Step
	for t.state.Step < t.steps() {
		if err := t.stream.next(ctx, batch); err != nil {
			if t.state.Step == first {
				return err
			}
			if err := t.fetch(); err != nil {
				return err
			}
			return cmp.Or(t.save(), err)
		}
		if err := t.device.Step(batch, t.update(t.state.Step+1)); err != nil {
			return err
		}
		t.state.Step, t.state.Cursor = t.state.Step+1, t.stream.Cursor
		if t.OnStep != nil {
			t.OnStep(t.done())
		}
		if t.state.Step%pointSteps == 0 {
			if err := t.addPoint(); err != nil {
				return err
			}
		}
	}
	if curve := t.state.Curve; len(curve) > 0 && curve[len(curve)-1].Samples == t.done() {
		return nil
	}
	return t.addPoint()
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

func (t *trainer) addPoint() error {
	if err := t.fetch(); err != nil {
		return err
	}
	s, samples := t.state, t.done()
	if len(s.Curve) > 0 {
		samples -= s.Curve[len(s.Curve)-1].Samples
	}
	point := Point{t.done(), t.rate(s.Step), s.Loss / float64(samples), t.validator.validationLoss(s.model, t.heldOut, float32(t.ResultWeight))}
	s.Curve, s.Loss = append(s.Curve, point), 0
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

func (t *trainer) save() error {
	if t.Checkpoint == "" {
		return nil
	}
	return t.state.save(t.Checkpoint)
}

// publish writes the network and the curve.
func (t *trainer) publish() (*nnue.Network, error) {
	network, err := t.state.model.Quantise()
	if err != nil {
		return nil, err
	}
	data, err := network.Encode()
	if err == nil && t.Network != "" {
		err = atomicfile.WriteFile(t.Network, data)
	}
	if err == nil && t.Curve != "" {
		err = atomicfile.WriteFile(t.Curve, drawCurve(t.state.Curve))
	}
	return network, err
}

// finish publishes once more, in case a kill came between the last checkpoint and its network.
func (t *trainer) finish() (*Result, error) {
	network, err := t.publish()
	if err != nil {
		return nil, err
	}
	assessment, err := t.validator.assess(t.state.model, network, t.heldOut, float32(t.ResultWeight))
	return &Result{network, t.state.Curve, assessment}, err
}
