package train

import (
	"fmt"
	"math"

	"github.com/framchess/fram/internal/eval/nnue"
)

const (
	maxBatch     = 1 << 18
	minPoolBytes = 1 << 10
	maxSamples   = 1e15
	warmUpSteps  = 500
)

// Recipe is everything, beside the games, that decides what a run learns. Checkpoints store it as JSON.
type Recipe struct {
	Shape        nnue.Shape `json:"Shape"`
	Samples      int64      `json:"Samples"` // the length of the run, which is rounded up to whole batches
	Batch        int        `json:"Batch"`
	Rate         float64    `json:"Rate"` // the learning rate after the warm-up
	FinalRate    float64    `json:"FinalRate"`
	Decay        float64    `json:"Decay"`
	ResultWeight float64    `json:"ResultWeight"` // the share of the game's result in the target; the score has the rest
	LookAhead    float64    `json:"LookAhead"`    // mix later scores into each, from this many plies ahead on average
	Validation   float64    `json:"Validation"`   // the share of games held out
	PoolBytes    int64      `json:"PoolBytes"`    // the most memory for shuffling samples
	Seed         uint64     `json:"Seed"`

	RelationDecay float64 `json:"RelationDecay,omitzero"` // added to Decay for the rows of relations, but not for their factors
	Dropout       float64 `json:"Dropout,omitzero"`       // the share of relations hidden from each sample
	Average       float64 `json:"Average,omitzero"`       // the last share of the run, whose weights are averaged
	PhaseTilt     float64 `json:"PhaseTilt,omitzero"`     // the share of bare endings left out; if negative, of full boards
	TeacherWeight float64 `json:"TeacherWeight,omitzero"` // the share of Options.Teacher's score in each score
}

// DefaultRecipe returns settings that suit about a hundred million positions.
func DefaultRecipe() Recipe {
	return Recipe{
		Shape:        nnue.Shape{Hidden: 512, OutputBuckets: 8},
		Samples:      1e9,
		Batch:        16384,
		Rate:         1e-3,
		FinalRate:    2e-6,
		Decay:        0.01,
		ResultWeight: 0.25,
		Validation:   0.005,
		PoolBytes:    min(4<<30, math.MaxInt/2),
		Seed:         1,
	}
}

// Validate returns why the recipe cannot be followed, or nil.
func (r *Recipe) Validate() error {
	if err := r.Shape.Validate(); err != nil {
		return err
	}
	for _, c := range []struct {
		name             string
		value, low, high float64
	}{
		{"number of samples", float64(r.Samples), 1, maxSamples},
		{"batch size", float64(r.Batch), 1, maxBatch},
		{"learning rate", r.Rate, 1e-9, 1},
		{"final learning rate", r.FinalRate, 0, r.Rate},
		{"weight decay", r.Decay, 0, 1},
		{"weight of the result", r.ResultWeight, 0, 1},
		{"look-ahead", r.LookAhead, 0, 1000},
		{"validation share", r.Validation, 0, 0.5},
		{"pool's size in bytes", float64(r.PoolBytes), minPoolBytes, math.MaxInt / 2},
		{"decay of relations", r.RelationDecay, 0, 10},
		{"dropout", r.Dropout, 0, 0.5},
		{"averaged share", r.Average, 0, 1},
		{"phase tilt", r.PhaseTilt, -0.9, 0.9},
		{"weight of the teacher", r.TeacherWeight, 0, 1},
	} {
		if !(c.value >= c.low && c.value <= c.high) {
			return fmt.Errorf("the %s is %v, but must be from %v to %v", c.name, c.value, c.low, c.high)
		}
	}
	return nil
}

// difference names a setting that would make a resumed run another run, or returns "". The length may change.
func (r *Recipe) difference(was *Recipe) string {
	for _, c := range []struct {
		name     string
		was, now any
	}{
		{"width", was.Shape.Hidden, r.Shape.Hidden},
		{"number of output buckets", was.Shape.OutputBuckets, r.Shape.OutputBuckets},
		{"map of king buckets", was.Shape.KingMap, r.Shape.KingMap},
		{"set of relations", was.Shape.Relations, r.Shape.Relations},
		{"batch size", was.Batch, r.Batch},
		{"learning rate", was.Rate, r.Rate},
		{"final learning rate", was.FinalRate, r.FinalRate},
		{"weight decay", was.Decay, r.Decay},
		{"weight of the result", was.ResultWeight, r.ResultWeight},
		{"look-ahead", was.LookAhead, r.LookAhead},
		{"validation share", was.Validation, r.Validation},
		{"pool's size in MiB", float64(was.PoolBytes) / (1 << 20), float64(r.PoolBytes) / (1 << 20)},
		{"seed", was.Seed, r.Seed},
		{"decay of relations", was.RelationDecay, r.RelationDecay},
		{"dropout", was.Dropout, r.Dropout},
		{"averaged share", was.Average, r.Average},
		{"phase tilt", was.PhaseTilt, r.PhaseTilt},
		{"weight of the teacher", was.TeacherWeight, r.TeacherWeight},
	} {
		if c.was != c.now {
			return fmt.Sprintf("its %s is %v, not %v", c.name, c.was, c.now)
		}
	}
	return ""
}

func (r *Recipe) steps() int64 { return divideUp(r.Samples, int64(r.Batch)) }

// rate returns the learning rate of a step, counted from 1: a straight rise, and half a cosine down.
func (r *Recipe) rate(step int64) float64 {
	warmUp := min(warmUpSteps, r.steps()/10)
	if step <= warmUp {
		return r.Rate * float64(step) / float64(warmUp)
	}
	done := float64(step-warmUp-1) / float64(max(r.steps()-warmUp-1, 1))
	return r.FinalRate + (r.Rate-r.FinalRate)*(1+math.Cos(math.Pi*done))/2
}

func (r *Recipe) update(step int64) Update {
	rate, n := r.rate(step), float64(step)
	correction := math.Sqrt(1-math.Pow(Beta2, n)) / (1 - math.Pow(Beta1, n))
	return Update{
		ResultWeight:   float32(r.ResultWeight),
		Rate:           float32(rate * correction),
		Keep:           float32(1 - rate*r.Decay),
		RelationShrink: float32(min(rate*r.RelationDecay, 1-rate*r.Decay)),
		Dropout:        Dropout{Share: float32(r.Dropout), Seed: uint32(mix(mix(r.Seed) + uint64(step)))},
	}
}
