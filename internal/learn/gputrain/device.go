// Package gputrain is the trainer's arithmetic on a GPU.
package gputrain

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/gpunet"
	"github.com/framchess/fram/internal/learn/train"
	"github.com/framchess/fram/internal/sys/cuda"
)

// Source is where the kernels are, for cudatest.
const Source = "internal/learn/gputrain/kernels/train.cu"

//go:generate ../../sys/cuda/compile.sh kernels/train.cu
//go:embed kernels/train.ptx
var ptx string

// Constants that the kernels have too. Open compares them.
const (
	tile  = 512
	strip = 32
	block = 1024
)

// The kernels' structs of the same names.
type (
	model struct {
		description                                               gpunet.Description
		weights, mean, square, gradient, input, rules             cuda.Pointer
		hidden, outputBuckets                                     int32
		relationRow, inputRows, biasRow, outputRow, outputBiasRow int32
		relationLimit                                             float32
	}
	rowRule struct {
		factor int32
		limit  float32
	}
	batch struct {
		samples, tiles, places, active, shares, loss cuda.Pointer
		size                                         int64
	}
	update struct {
		beta1, rest1, beta2, rest2, epsilon, floor float32
		keep, relationKeep, rate                   float32
	}
)

// Device is a train.Device.
type Device struct {
	arena  cuda.Arena
	module *cuda.Module
	layout train.Layout
	model  model
	batch  batch

	weights, mean, square cuda.Buffer[float32]
	samples               cuda.Buffer[train.Sample]
	loss                  cuda.Buffer[float64]
}

// Opener returns a train.Opener for the GPU.
func Opener(gpu *cuda.Device) train.Opener {
	return func(m *train.Model, batchSize int) (train.Device, error) {
		d, err := Open(gpu, m, batchSize)
		if err != nil {
			return nil, err
		}
		return d, nil
	}
}

// Open copies a model to the GPU, for batches of exactly batchSize samples.
func Open(gpu *cuda.Device, m *train.Model, batchSize int) (*Device, error) {
	module, err := gpu.Load(ptx)
	if err != nil {
		return nil, err
	}
	d := &Device{arena: cuda.Arena{Device: gpu}, module: module, layout: train.LayoutOf(&m.Shape)}
	if err := d.allocate(m, batchSize); err != nil {
		_ = d.Close()
		return nil, err
	}
	return d, nil
}

// tileBytes returns the size of the kernels' Tile, having checked that they agree on all else.
func (d *Device) tileBytes() (int, error) {
	want := []int32{int32(unsafe.Sizeof(train.Sample{})), int32(unsafe.Sizeof(nnue.Tables{})), nnue.MaxOutputBuckets, tile, strip, block}
	out := cuda.Make[int32](&d.arena, len(want)+1)
	if d.arena.Err != nil {
		return 0, d.arena.Err
	}
	if err := d.module.Launch("describeTraining", cuda.Cover(1, 1), out); err != nil {
		return 0, err
	}
	got, err := out.Read()
	if err != nil {
		return 0, err
	}
	if !slices.Equal(got[:len(want)], want) {
		return 0, fmt.Errorf("the training kernels were built for the layout %v, not %v", got, want)
	}
	return int(got[len(want)]), nil
}

func (d *Device) allocate(m *train.Model, batchSize int) error {
	tileBytes, err := d.tileBytes()
	if err != nil {
		return err
	}
	d.allocateModel(m)
	a, tiles := &d.arena, (batchSize+tile-1)/tile
	d.samples = cuda.Make[train.Sample](a, batchSize)
	d.loss = cuda.Make[float64](a, 1)
	d.batch = batch{
		samples: d.samples.Pointer(),
		tiles:   cuda.Make[byte](a, tiles*tileBytes).Pointer(),
		places:  cuda.Make[int32](a, tiles*d.layout.Shared).Pointer(),
		active:  cuda.Make[float32](a, tiles*2*tile*m.Hidden).Pointer(),
		shares:  cuda.Make[float32](a, tiles*2*tile*m.Hidden/strip).Pointer(),
		loss:    d.loss.Pointer(),
		size:    int64(batchSize),
	}
	// The batch is part of the recipe, so it is not shrunk to fit: that would train another network.
	if a.Err != nil {
		return fmt.Errorf("%s cannot train this shape on batches of %d: %w", a.Device.Name, batchSize, a.Err)
	}
	return nil
}

func (d *Device) allocateModel(m *train.Model) {
	a, l := &d.arena, d.layout
	rules := make([]rowRule, l.Rows)
	for row := range rules {
		rules[row] = rowRule{train.NoFactor, l.Limit(row)}
	}
	for row, factor := range train.Factors(&m.Shape) {
		rules[row].factor = int32(factor)
	}
	d.weights = cuda.Copy(a, m.Weights)
	d.mean = cuda.Copy(a, m.Mean)
	d.square = cuda.Copy(a, m.Square)
	d.model = model{
		description:   gpunet.Describe(a, &m.Shape, l.Relations),
		weights:       d.weights.Pointer(),
		mean:          d.mean.Pointer(),
		square:        d.square.Pointer(),
		gradient:      cuda.Make[float32](a, len(m.Weights)).Pointer(),
		input:         cuda.Make[float32](a, l.Shared*m.Hidden).Pointer(),
		rules:         cuda.Copy(a, rules).Pointer(),
		hidden:        int32(m.Hidden),
		outputBuckets: int32(m.OutputBuckets),
		relationRow:   int32(l.Relations),
		inputRows:     int32(l.Shared),
		biasRow:       int32(l.Bias),
		outputRow:     int32(l.Output),
		outputBiasRow: int32(l.OutputBias),
		relationLimit: train.RelationLimit,
	}
}

// Name describes the device to the user.
func (d *Device) Name() string { return d.arena.Device.Name }

// Step learns from a batch.
func (d *Device) Step(samples []train.Sample, u train.Update) error {
	if len(samples) != d.samples.Len() {
		return fmt.Errorf("the batch has %d samples, not %d", len(samples), d.samples.Len())
	}
	if err := d.samples.Upload(samples); err != nil {
		return err
	}
	return d.learn(u)
}

// StepFrom learns from a batch drawn at random from samples that are already on the card: span of them
// from first on, wrapping round the end of the ring.
func (d *Device) StepFrom(ring cuda.Buffer[train.Sample], first, span int64, seed uint64, u train.Update) error {
	n := d.samples.Len()
	if err := d.module.Launch("draw", cuda.Cover(n, 256), ring, int64(ring.Len()), first, span, seed, d.samples, int32(n)); err != nil {
		return err
	}
	return d.learn(u)
}

func (d *Device) learn(u train.Update) error {
	l, hidden := d.layout, int(d.model.hidden)
	tiles := cuda.Cover(d.samples.Len(), tile)
	strips := cuda.Grid{Blocks: tiles.Blocks * hidden / strip, Threads: block}
	inputs := cuda.Cover(l.Shared*hidden, nnue.HiddenStep)
	others := cuda.Cover((l.Rows-l.Shared)*hidden, nnue.HiddenStep)
	rule := update{
		train.Beta1, 1 - train.Beta1, train.Beta2, 1 - train.Beta2, train.Epsilon, train.GradientFloor,
		u.Keep, u.Keep - u.RelationShrink, u.Rate,
	}
	for _, stage := range []struct {
		kernel string
		grid   cuda.Grid
		args   []any
	}{
		{"prepareInput", inputs, []any{d.model, u.Dropout.Gain()}},
		{"indexTiles", tiles, []any{d.model, d.batch, u.ResultWeight, u.Dropout}},
		{"forwardPass", strips, []any{d.model, d.batch}},
		{"judge", tiles, []any{d.model, d.batch}},
		{"backwardPass", strips, []any{d.model, d.batch}},
		{"updateWeights", inputs, []any{d.model, rule, int32(0)}},
		{"updateWeights", others, []any{d.model, rule, int32(l.Shared)}},
	} {
		if err := d.module.Launch(stage.kernel, stage.grid, stage.args...); err != nil {
			return err
		}
	}
	return nil
}

// TakeLoss returns the sum of the samples' losses since it was last called.
func (d *Device) TakeLoss() (float64, error) {
	loss, err := d.loss.Read()
	if err != nil {
		return 0, err
	}
	return loss[0], d.loss.Clear()
}

// Store copies the weights and the optimiser's state into m.
func (d *Device) Store(m *train.Model) error {
	if err := d.weights.Download(m.Weights); err != nil {
		return err
	}
	if err := d.mean.Download(m.Mean); err != nil {
		return err
	}
	return d.square.Download(m.Square)
}

// Close frees the device's memory.
func (d *Device) Close() error { return errors.Join(d.arena.Free(), d.module.Close()) }
