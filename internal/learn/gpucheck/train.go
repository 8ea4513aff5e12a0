package gpucheck

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/gputrain"
	"github.com/framchess/fram/internal/learn/train"
	"github.com/framchess/fram/internal/sys/cuda"
)

// randomSamples returns positions of random games, scored by their number of pieces.
func randomSamples(count int) []train.Sample {
	var pool []train.Sample
	for i, p := range randomGames(min(count/100+4, 200)) {
		score := 90 * (p.Side(chess.White).Count() - p.Side(chess.Black).Count())
		ply := games.Ply{Position: p, Move: p.LegalMoves()[0], Scored: true, Score: score, Result: chess.WhiteWins + chess.Result(i%3)}
		if sample, ok := train.NewSample(&ply); ok {
			pool = append(pool, sample)
		}
	}
	samples, random := make([]train.Sample, count), rand.New(rand.NewPCG(5, 6))
	for i := range samples {
		samples[i] = pool[random.IntN(len(pool))]
	}
	return samples
}

func checkedUpdate() train.Update {
	return train.Update{ResultWeight: 0.25, Rate: 3e-4, Keep: 0.9999, RelationShrink: 0.01, Dropout: train.Dropout{Share: 0.2, Seed: 9}}
}

// distance is the size of the difference between two vectors, as a share of the second one's size.
func distance(from, to int, got, want func(int) float64) float64 {
	var off, size float64
	for i := from; i < to; i++ {
		off += (got(i) - want(i)) * (got(i) - want(i))
		size += want(i) * want(i)
	}
	return math.Sqrt(off / max(size, math.SmallestNonzeroFloat64))
}

// startingModel has units that are dead, active and saturated, and relations beyond their bound.
func startingModel(shape nnue.Shape) *train.Model {
	m, l := train.NewModel(shape, 7), train.LayoutOf(&shape)
	for i := range m.Weights {
		m.Weights[i] += float32(i%7-3) / 200 // king and output buckets start equal, which would hide a wrong index
	}
	for j := range m.Hidden {
		m.Weights[l.Bias*m.Hidden+j] = float32(j%5) / 4
	}
	for i, factor := range train.Factors(&shape)[l.Relations:] {
		unit := factor % m.Hidden
		m.Weights[factor*m.Hidden+unit] = -0.4
		m.Weights[(l.Relations+i)*m.Hidden+unit] = -0.3
	}
	return m
}

// outcome is a model after some steps, with the sum of their losses.
type outcome struct {
	*train.Model
	loss float64
}

// learn takes a step for each batch.
func learn(open train.Opener, shape nnue.Shape, batches ...[]train.Sample) (outcome, error) {
	o := outcome{Model: startingModel(shape)}
	d, err := open(o.Model, len(batches[0]))
	if err != nil {
		return o, err
	}
	defer func() { _ = d.Close() }()
	for _, batch := range batches {
		if err := d.Step(batch, checkedUpdate()); err != nil {
			return o, err
		}
	}
	o.loss, err = d.TakeLoss()
	if err != nil {
		return o, err
	}
	return o, d.Store(o.Model)
}

// worstDistance takes each kind of weight by itself, so that the many do not hide the few.
func worstDistance(shape nnue.Shape, got, want func(int) float64) (worst float64) {
	l, from := train.LayoutOf(&shape), 0
	for _, row := range []int{l.Relations, l.Shared, l.RelationFactors, l.Bias, l.Output, l.OutputBias, l.Rows} {
		worst = max(worst, distance(from, row*shape.Hidden, got, want))
		from = row * shape.Hidden
	}
	return worst
}

// fromDefinition returns how far the GPU's loss and gradient lie from the plain ones.
func (s *Suite) fromDefinition(shape nnue.Shape, batch []train.Sample) (float64, error) {
	gpu, err := learn(gputrain.Opener(s.Device), shape, batch)
	if err != nil {
		return 0, err
	}
	loss, gradient := plainGradient(startingModel(shape), batch, checkedUpdate())
	got := func(i int) float64 { return float64(gpu.Mean[i]) / (1 - train.Beta1) }
	want := func(i int) float64 { return gradient[i] }
	return max(math.Abs(gpu.loss/loss-1), worstDistance(shape, got, want)), nil
}

// fromCPU returns how far the GPU's loss and steps lie from the CPU's.
func (s *Suite) fromCPU(shape nnue.Shape, batches [][]train.Sample) (float64, error) {
	gpu, err := learn(gputrain.Opener(s.Device), shape, batches...)
	if err != nil {
		return 0, err
	}
	cpu, err := learn(train.CPU(1), shape, batches...)
	if err != nil {
		return 0, err
	}
	start := startingModel(shape)
	moved := func(o outcome) func(int) float64 {
		return func(i int) float64 { return float64(o.Weights[i] - start.Weights[i]) }
	}
	return max(math.Abs(gpu.loss/cpu.loss-1), worstDistance(shape, moved(gpu), moved(cpu))), nil
}

func (s *Suite) checkTraining(context.Context) (string, error) {
	size := 600 + 40*s.Scale // with a tile that is not full
	batches := slices.Collect(slices.Chunk(randomSamples(3*size), size))
	var fromDefinition, fromCPU float64
	for _, shape := range shapes() {
		shape.Hidden = min(shape.Hidden, 256*s.Scale) // all strips are alike, so spare the host
		apart, err := s.fromDefinition(shape, batches[0])
		if err != nil {
			return "", err
		}
		fromDefinition = max(fromDefinition, apart)
		apart, err = s.fromCPU(shape, batches)
		if err != nil {
			return "", err
		}
		fromCPU = max(fromCPU, apart)
	}
	found := fmt.Sprintf("gradients are %.1e from the definition, and three steps %.1e from the CPU's", fromDefinition, fromCPU)
	// The CPU adds up rows in 16 bits, and Adam's first steps magnify that where a gradient is near 0.
	if !(fromDefinition < 1e-3 && fromCPU < 0.1) {
		return "", fmt.Errorf("too far apart: %s", found)
	}
	return found, nil
}

func (s *Suite) timeTraining(ctx context.Context) (string, error) {
	shape, size := nnue.Default().Shape, min(train.DefaultRecipe().Batch, 512*s.Scale)
	samples := randomSamples(8 * size)
	arena := cuda.Arena{Device: s.Device}
	defer func() { _ = arena.Free() }()
	ring := cuda.Copy(&arena, samples)
	if arena.Err != nil {
		return "", arena.Err
	}
	d, err := gputrain.Open(s.Device, train.NewModel(shape, 1), size)
	if err != nil {
		return "", err
	}
	defer func() { _ = d.Close() }()

	fromHost, err := s.stepsPerSecond(ctx, func(n int) error { return d.Step(samples[n%8*size:][:size], checkedUpdate()) })
	if err != nil {
		return "", err
	}
	fromCard, err := s.stepsPerSecond(ctx, func(n int) error { return d.StepFrom(ring, 0, int64(ring.Len()), uint64(n), checkedUpdate()) })
	millions := float64(size) / 1e6
	return fmt.Sprintf("%.2f million samples/s from the host, %.2f from the card (%s; batches of %d)",
		fromHost*millions, fromCard*millions, shape.Describe(), size), err
}

func (s *Suite) stepsPerSecond(ctx context.Context, step func(n int) error) (float64, error) {
	start, steps := time.Now(), 0
	for ; steps == 0 || (ctx.Err() == nil && time.Since(start) < s.Time/4); steps++ {
		if err := step(steps); err != nil {
			return 0, err
		}
	}
	err := s.Device.Wait()
	return float64(steps) / time.Since(start).Seconds(), err
}
