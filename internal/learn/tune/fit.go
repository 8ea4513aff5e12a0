package tune

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/framchess/fram/internal/eval/classic"
)

const (
	batchPages = 48 // about 4,000 positions

	// noise is roughly the loss that no weights can remove. It weighs the prior against the data.
	noise = 0.01

	// Adam's rates of forgetting.
	beta1, beta2 = 0.9, 0.995
)

// Epoch reports on one pass over the data. The losses are mean squared errors in the expected result.
type Epoch struct {
	Number         int
	Train, HeldOut float64
}

// Fit learns the weights from plain starting values, by Adam on shuffled batches.
func Fit(ctx context.Context, d *Data, o Options, report func(Epoch)) (*classic.Weights, error) {
	size := float64(countSamples(d.train))
	f := newFitter(o, size)
	pages, random := slices.Clone(d.train), rand.New(rand.NewPCG(o.Seed, math.MaxUint64))
	steps := o.Epochs * ((len(pages) + batchPages - 1) / batchPages)
	for epoch := 1; epoch <= o.Epochs; epoch++ {
		random.Shuffle(len(pages), func(i, j int) { pages[i], pages[j] = pages[j], pages[i] })
		loss := 0.0
		for batch := range slices.Chunk(pages, batchPages) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			loss += f.measure(batch)
			f.step(o.Rate*(1-float64(f.steps)/float64(steps)), countSamples(batch))
		}
		f.weights.centre(&d.seen)
		report(Epoch{epoch, loss / size, f.weights.meanLoss(d.heldOut)})
	}
	return f.weights.rounded(), nil
}

// Loss returns the mean squared error of the weights on the positions held out.
func (d *Data) Loss(weights *classic.Weights) float64 { return vectorOf(weights).meanLoss(d.heldOut) }

func (v *vector) meanLoss(pages []*page) (loss float64) {
	for _, p := range pages {
		loss += v.loss(p, nil)
	}
	return loss / float64(countSamples(pages))
}

type fitter struct {
	weights, start *vector
	pull           [classic.Count]float64 // toward the start, which keeps rare weights sane
	gradients      []vector               // one for each thread
	moments        [classic.Count][2]moment
	steps          int
}

func newFitter(o Options, positions float64) *fitter {
	start := startingWeights()
	f := &fitter{weights: vectorOf(start), start: vectorOf(start), gradients: make([]vector, min(o.Threads, batchPages))}
	for i := range f.pull {
		f.pull[i] = 2 * noise / (o.Prior * o.Prior * positions)
	}
	for t := range start.Material {
		f.pull[start.Index(&start.Material[t])] = 0
	}
	return f
}

// measure returns a batch's loss, and leaves its gradient in parts.
func (f *fitter) measure(batch []*page) (loss float64) {
	losses := make([]float64, len(f.gradients))
	var group sync.WaitGroup
	for thread := range f.gradients {
		group.Go(func() {
			clear(f.gradients[thread][:])
			for i := thread; i < len(batch); i += len(f.gradients) {
				losses[thread] += f.weights.loss(batch[i], &f.gradients[thread])
			}
		})
	}
	group.Wait()
	for _, part := range losses {
		loss += part
	}
	return loss
}

func (f *fitter) step(rate float64, positions int) {
	f.steps++
	rate *= math.Sqrt(1-math.Pow(beta2, float64(f.steps))) / (1 - math.Pow(beta1, float64(f.steps)))
	for i := range f.weights {
		var g pair
		for thread := range f.gradients {
			g = pair{g.middle + f.gradients[thread][i].middle, g.end + f.gradients[thread][i].end}
		}
		w, start := &f.weights[i], f.start[i]
		w.middle -= f.moments[i][0].step(rate, float64(g.middle)/float64(positions)+f.pull[i]*float64(w.middle-start.middle))
		w.end -= f.moments[i][1].step(rate, float64(g.end)/float64(positions)+f.pull[i]*float64(w.end-start.end))
	}
}

// moment is Adam's memory of one number's gradient.
type moment struct{ mean, square float64 }

func (m *moment) step(rate, gradient float64) float32 {
	m.mean += (1 - beta1) * (gradient - m.mean)
	m.square += (1 - beta2) * (gradient*gradient - m.square)
	return float32(rate * m.mean / (math.Sqrt(m.square) + 1e-10))
}

func vectorOf(weights *classic.Weights) *vector {
	v := new(vector)
	for i, w := range weights.All() {
		v[i] = pair{float32(w.Middle()), float32(w.End())}
	}
	return v
}

func (v *vector) rounded() *classic.Weights {
	weights := new(classic.Weights)
	for i, w := range v {
		weights.All()[i] = classic.P(int(math.Round(float64(w.middle))), int(math.Round(float64(w.end))))
	}
	return weights
}
