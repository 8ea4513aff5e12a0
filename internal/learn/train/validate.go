package train

import (
	"math"
	"slices"

	"github.com/framchess/fram/internal/eval/nnue"
)

const (
	validationBatch = 4096

	// assessSamples is about how many positions an Assessment looks at.
	assessSamples = 50_000
)

// validationLoss returns the mean loss of m. The CPU works it out whichever device trains.
func (d *cpuDevice) validationLoss(m *Model, samples []Sample, resultWeight float32) float64 {
	d.load(m)
	for batch := range slices.Chunk(samples, len(d.sorted)) {
		d.forward(batch, Update{ResultWeight: resultWeight})
	}
	loss, _ := d.TakeLoss()
	return loss / float64(max(len(samples), 1))
}

// Assessment compares a model with its quantised network, on games that were held out.
type Assessment struct {
	Positions int

	// The difference between the two scores, on the scale where sigmoid(score/400) is the expected result.
	MeanError, MaxError float64

	FloatLoss, QuantisedLoss float64

	// Hidden units that never left 0, and that never left 1.
	Dead, Saturated int
}

func (d *cpuDevice) assess(m *Model, n *nnue.Network, samples []Sample, resultWeight float32) (Assessment, error) {
	var chosen []Sample
	for i := 0; i < len(samples); i += divideUp(len(samples), assessSamples) {
		chosen = append(chosen, samples[i])
	}
	a := Assessment{Positions: len(chosen)}
	low := slices.Repeat([]float32{1}, m.Hidden)
	high := make([]float32, m.Hidden)
	d.load(m)
	for batch := range slices.Chunk(chosen, len(d.sorted)) {
		d.forward(batch, Update{ResultWeight: resultWeight})
		for i := range batch {
			s := &d.sorted[i]
			p, err := s.position()
			if err != nil {
				return a, err
			}
			exact := float64(d.output(i, m.OutputBucket(int(s.Count)))) * nnue.Scale
			rounded := float64(n.Evaluate(&p))
			a.MeanError += math.Abs(exact-rounded) / float64(len(chosen))
			a.MaxError = max(a.MaxError, math.Abs(exact-rounded))
			miss := float64(sigmoid(float32(rounded/nnue.Scale)) - s.Target(resultWeight))
			a.QuantisedLoss += miss * miss / float64(len(chosen))
		}
		d.widenRanges(low, high, len(batch))
	}
	loss, _ := d.TakeLoss()
	if len(chosen) == 0 {
		return a, nil
	}
	a.FloatLoss = loss / float64(len(chosen))
	for unit := range low {
		if high[unit] == 0 {
			a.Dead++
		} else if low[unit] == 1 {
			a.Saturated++
		}
	}
	return a, nil
}

// widenRanges makes each unit's range cover its activations in the last batch.
func (d *cpuDevice) widenRanges(low, high []float32, samples int) {
	for i, c := range d.columns {
		low, high := (*strip)(low[i*stripWidth:]), (*strip)(high[i*stripWidth:])
		for side := range 2 * samples {
			for j := range stripWidth {
				a := float32(*cell(&c.active[side], j)) / packedUnit
				low[j], high[j] = min(low[j], a), max(high[j], a)
			}
		}
	}
}
