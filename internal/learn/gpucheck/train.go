package gpucheck

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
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

func checkedUpdate() train.Update { return train.Update{ResultWeight: 0.25, Rate: 3e-4, Keep: 0.9999} }

// plainGradient is the loss and its gradient by the definition, in double precision.
func plainGradient(m *train.Model, batch []train.Sample, resultWeight float32) (loss float64, gradient []float64) {
	l, width := train.LayoutOf(&m.Shape), m.Hidden
	gradient = make([]float64, len(m.Weights))
	for _, s := range batch {
		var seen [64]uint16
		var rows [2][]int
		s.Rows(&m.Shape, seen[:])
		bucket := m.OutputBucket(int(s.Count))
		outputs, active := (l.Output+2*bucket)*width, make([]float64, 2*width)
		output := float64(m.Weights[l.OutputBias*width+bucket])
		for side := range rows {
			rows[side] = []int{l.Bias}
			for _, row := range seen[side*int(s.Count):][:s.Count] {
				if rows[side] = append(rows[side], int(row)); l.HasShared() {
					rows[side] = append(rows[side], l.Shared+int(row)%nnue.Features)
				}
			}
			for _, row := range rows[side] {
				for j, w := range m.Weights[row*width:][:width] {
					active[side*width+j] += float64(w)
				}
			}
		}
		for j, a := range active {
			active[j] = min(max(a, 0), 1)
			output += active[j] * active[j] * float64(m.Weights[outputs+j])
		}
		predicted := 1 / (1 + math.Exp(-output))
		miss := predicted - float64(s.Target(resultWeight))
		slope := 2 * miss * predicted * (1 - predicted) / float64(len(batch))
		loss += miss * miss
		gradient[l.OutputBias*width+bucket] += slope
		for j, a := range active {
			if gradient[outputs+j] += slope * a * a; a > 0 && a < 1 {
				for _, row := range rows[j/width] {
					gradient[row*width+j%width] += 2 * slope * a * float64(m.Weights[outputs+j])
				}
			}
		}
	}
	return loss, gradient
}

// distance is the size of the difference between two vectors, as a share of the second one's size.
func distance(from, to int, got, want func(int) float64) float64 {
	var off, size float64
	for i := from; i < to; i++ {
		off, size = off+(got(i)-want(i))*(got(i)-want(i)), size+want(i)*want(i)
	}
	return math.Sqrt(off / max(size, math.SmallestNonzeroFloat64))
}

// startingModel has units that are dead, active and saturated.
func startingModel(shape nnue.Shape) *train.Model {
	m := train.NewModel(shape, 7)
	for i := range m.Weights {
		m.Weights[i] += float32(i%7-3) / 200 // king and output buckets start equal, which would hide a wrong index
	}
	for j := range m.Hidden {
		m.Weights[train.LayoutOf(&shape).Bias*m.Hidden+j] = float32(j%5) / 4
	}
	return m
}

// learn takes a step for each batch, and returns the model and the summed loss.
func learn(open train.Opener, shape nnue.Shape, batches ...[]train.Sample) (*train.Model, float64, error) {
	m := startingModel(shape)
	d, err := open(m, len(batches[0]))
	if err != nil {
		return nil, 0, err
	}
	for _, batch := range batches {
		err = cmp.Or(err, d.Step(batch, checkedUpdate()))
	}
	loss, lossErr := d.TakeLoss()
	return m, loss, cmp.Or(err, lossErr, d.Store(m), d.Close())
}

func (s *Suite) checkTraining(context.Context) (string, error) {
	size := 600 + 40*s.Scale // with a tile that is not full
	samples := randomSamples(3 * size)
	batches := [][]train.Sample{samples[:size], samples[size : 2*size], samples[2*size:]}
	var fromDefinition, fromCPU float64
	for _, shape := range shapes() {
		start, l := startingModel(shape), train.LayoutOf(&shape)
		first, firstLoss, err1 := learn(gputrain.Opener(s.Device), shape, batches[0])
		gpu, gpuLoss, err2 := learn(gputrain.Opener(s.Device), shape, batches...)
		cpu, cpuLoss, err3 := learn(train.CPU(1), shape, batches...)
		if err := cmp.Or(err1, err2, err3); err != nil {
			return "", err
		}
		loss, gradient := plainGradient(start, batches[0], checkedUpdate().ResultWeight)
		fromDefinition = max(fromDefinition, math.Abs(firstLoss/loss-1))
		fromCPU = max(fromCPU, math.Abs(gpuLoss/cpuLoss-1))

		// Each kind of weight by itself, so that the many do not hide the few.
		moved := func(m *train.Model) func(int) float64 {
			return func(i int) float64 { return float64(m.Weights[i] - start.Weights[i]) }
		}
		from := 0
		for _, row := range []int{l.Shared, l.Bias, l.Output, l.OutputBias, l.Rows} {
			to := row * shape.Hidden
			fromDefinition = max(fromDefinition, distance(from, to,
				func(i int) float64 { return float64(first.Mean[i]) / (1 - train.Beta1) }, func(i int) float64 { return gradient[i] }))
			fromCPU, from = max(fromCPU, distance(from, to, moved(gpu), moved(cpu))), to
		}
	}
	found := fmt.Sprintf("gradients are %.1e from the definition, and three steps %.1e from the CPU's", fromDefinition, fromCPU)
	// The CPU adds up rows in 16 bits, and Adam's first steps magnify that where a gradient is near 0.
	if !(fromDefinition < 1e-3 && fromCPU < 0.1) {
		return "", fmt.Errorf("too far apart: %s", found)
	}
	return found, nil
}

func (s *Suite) timeTraining(ctx context.Context) (string, error) {
	size := min(train.DefaultRecipe().Batch, 512*s.Scale)
	samples, arena := randomSamples(8*size), cuda.Arena{Device: s.Device}
	defer func() { _ = arena.Free() }()
	ring := cuda.Copy(&arena, samples)
	d, err := gputrain.Open(s.Device, train.NewModel(timedShape(), 1), size)
	if err != nil {
		return "", err
	}
	defer func() { _ = d.Close() }()

	var speeds [2]float64
	for i, step := range []func(int) error{
		func(n int) error { return d.Step(samples[n%8*size:][:size], checkedUpdate()) },
		func(n int) error { return d.StepFrom(ring, 0, int64(ring.Len()), uint64(n), checkedUpdate()) },
	} {
		start, steps := time.Now(), 0
		for err = cmp.Or(err, arena.Err); err == nil && (steps == 0 || time.Since(start) < s.Time/4); steps++ {
			err = cmp.Or(ctx.Err(), step(steps))
		}
		err = cmp.Or(err, s.Device.Wait())
		speeds[i] = float64(steps) * float64(size) / time.Since(start).Seconds() / 1e6
	}
	return fmt.Sprintf("%.2f million samples/s from the host, %.2f from the card (%d wide, batches of %d)", speeds[0], speeds[1], timedShape().Hidden, size), err
}
