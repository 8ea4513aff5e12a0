// Package gputrain is the trainer's arithmetic on a GPU.
package gputrain

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"unsafe"

	"github.com/framchess/fram/internal/eval/nnue"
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
		weights, mean, square, gradient, input, kingMap cuda.Pointer
		hidden, outputBuckets                           int32
		sharedRow, biasRow, outputRow, outputBiasRow    int32
	}
	batch struct {
		samples, tiles, places, active, shares, loss cuda.Pointer
		size                                         int64
	}
	update struct {
		beta1, rest1, beta2, rest2, epsilon, floor, keep, rate float32
		inputLimit, outputLimit, outputBiasLimit               float32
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
	want := []int32{int32(unsafe.Sizeof(train.Sample{})), tile, strip, block}
	out := cuda.Make[int32](&d.arena, len(want)+1)
	if d.arena.Err != nil {
		return 0, d.arena.Err
	}
	got := make([]int32, out.Len())
	if err := cmp.Or(d.module.Launch("describeTraining", cuda.Cover(1, 1), out), out.Download(got)); err != nil {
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
	a, l, tiles := &d.arena, d.layout, (batchSize+tile-1)/tile
	floats := func(n int) cuda.Pointer { return cuda.Make[float32](a, n).Pointer() }
	d.weights, d.mean, d.square = cuda.Copy(a, m.Weights), cuda.Copy(a, m.Mean), cuda.Copy(a, m.Square)
	d.samples, d.loss = cuda.Make[train.Sample](a, batchSize), cuda.Make[float64](a, 1)
	d.model = model{
		d.weights.Pointer(), d.mean.Pointer(), d.square.Pointer(), floats(len(m.Weights)), floats(l.Shared * m.Hidden), cuda.Copy(a, m.KingMap[:]).Pointer(),
		int32(m.Hidden), int32(m.OutputBuckets), int32(l.Shared), int32(l.Bias), int32(l.Output), int32(l.OutputBias),
	}
	d.batch = batch{
		d.samples.Pointer(), cuda.Make[byte](a, tiles*tileBytes).Pointer(), cuda.Make[int32](a, tiles*l.Shared).Pointer(),
		floats(tiles * 2 * tile * m.Hidden), floats(tiles * 2 * tile * m.Hidden / strip), d.loss.Pointer(), int64(batchSize),
	}
	// The batch is part of the recipe, so it is not shrunk to fit: that would train another network.
	if a.Err != nil {
		return fmt.Errorf("%s has no room to train this shape on batches of %d: %w", a.Device.Name, batchSize, a.Err)
	}
	return d.module.Launch("prepareInput", cuda.Cover(nnue.Features*m.Hidden, nnue.HiddenStep), d.model)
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
	weights := cuda.Cover((nnue.Features+l.Rows-l.Bias)*hidden, nnue.HiddenStep)
	rule := update{train.Beta1, 1 - train.Beta1, train.Beta2, 1 - train.Beta2, train.Epsilon, train.GradientFloor, u.Keep, u.Rate,
		l.Limit(0), l.Limit(l.Output), l.Limit(l.OutputBias)}
	return cmp.Or(
		d.module.Launch("indexTiles", tiles, d.model, d.batch, u.ResultWeight),
		d.module.Launch("forwardPass", strips, d.model, d.batch),
		d.module.Launch("judge", tiles, d.model, d.batch),
		d.module.Launch("backwardPass", strips, d.model, d.batch),
		d.module.Launch("updateWeights", weights, d.model, rule),
	)
}

// TakeLoss returns the sum of the samples' losses since it was last called.
func (d *Device) TakeLoss() (float64, error) {
	loss, err := d.loss.Read()
	return loss[0], cmp.Or(err, d.loss.Clear())
}

// Store copies the weights and the optimiser's state into m.
func (d *Device) Store(m *train.Model) error {
	return cmp.Or(d.weights.Download(m.Weights), d.mean.Download(m.Mean), d.square.Download(m.Square))
}

// Close frees the device's memory.
func (d *Device) Close() error { return cmp.Or(d.arena.Free(), d.module.Close()) }
