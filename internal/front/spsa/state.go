// Package spsa tunes the search's parameters by simultaneous perturbation: all are nudged at random,
// up in one engine and down in another, and move toward whichever wins a pair of games.
package spsa

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/framchess/fram/internal/sys/atomicfile"
)

const stateVersion = 1

// Parameter is a UCI option that is being tuned.
type Parameter struct {
	Name  string  `json:"name"`
	Start int     `json:"start"`
	Min   int     `json:"min"`
	Max   int     `json:"max"`
	Value float64 `json:"value"`
}

// Plan is what must stay the same for a run to resume.
type Plan struct {
	Pairs int     `json:"pairs"`
	Nodes uint64  `json:"nodes"` // for each move, unless Clock is set
	Clock string  `json:"clock"` // in seconds, as "2+0.02"
	Seed  uint64  `json:"seed"`
	Nudge float64 `json:"nudge"` // in the last pair, as a share of each parameter's range
}

// state is a run, as it is stored.
type state struct {
	Version    int         `json:"version"`
	Plan       Plan        `json:"plan"`
	Played     int         `json:"played"` // pairs
	Parameters []Parameter `json:"parameters"`
}

// resume returns the run stored at path, or a new one if there is no such file.
func resume(path string, plan Plan, parameters []Parameter) (*state, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &state{Version: stateVersion, Plan: plan, Parameters: slices.Clone(parameters)}, nil
	}
	if err != nil {
		return nil, err
	}
	s := state{Plan: Plan{Nudge: DefaultNudge}} // for a run that names none
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, fmt.Errorf("%s is not a tuning run: %w", path, err)
	}
	same := func(a, b Parameter) bool {
		a.Value = b.Value
		return a == b
	}
	switch {
	case s.Version != stateVersion:
		return nil, fmt.Errorf("%s has version %d, and this program reads tuning runs of version %d", path, s.Version, stateVersion)
	case s.Plan != plan:
		return nil, fmt.Errorf("%s was begun with %+v; give the same flags, or another file", path, s.Plan)
	case !slices.EqualFunc(s.Parameters, parameters, same):
		return nil, fmt.Errorf("%s tunes other parameters, or began from other values", path)
	case s.Played < 0:
		return nil, fmt.Errorf("%s has played %d pairs", path, s.Played)
	}
	return &s, nil
}

func (s *state) save(path string) error {
	data, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(path, append(data, '\n'))
}

// The schedules are Spall's, scaled as OpenBench does by what they come to in the last pair.
const (
	nudgeDecay = 0.101
	rateDecay  = 0.602
	lastRate   = 0.002
)

// DefaultNudge is OpenBench's, and suits runs of many thousand pairs.
const DefaultNudge = 0.05

// trial is one pair of games.
type trial struct {
	values [2][]int  // each engine's, by parameter
	steps  []float64 // how far a parameter moves for each game that the first engine is ahead
}

// newTrial nudges the present values for the pair with the given number, from 0.
func (s *state) newTrial(number int, rng *rand.Rand) trial {
	now, last := float64(number+1), float64(s.Plan.Pairs)
	growth := math.Pow(last/now, nudgeDecay)
	rate := lastRate * math.Pow((last/10+last)/(last/10+now), rateDecay)
	var t trial
	for _, p := range s.Parameters {
		lastNudge := max(float64(p.Max-p.Min)*s.Plan.Nudge, 0.5)
		nudge := lastNudge * growth * float64(2*rng.IntN(2)-1)
		dither := rng.Float64() // rounding by chance lets a fraction count
		for side, value := range [2]float64{p.Value + nudge, p.Value - nudge} {
			t.values[side] = append(t.values[side], int(p.bound(math.Floor(value+dither))))
		}
		t.steps = append(t.steps, rate*lastNudge*lastNudge/nudge)
	}
	return t
}

// learn takes in a trial whose first engine won lead more games than it lost.
func (s *state) learn(t trial, lead int) {
	for i := range s.Parameters {
		p := &s.Parameters[i]
		p.Value = p.bound(p.Value + t.steps[i]*float64(lead))
	}
	s.Played++
}

func (p Parameter) bound(value float64) float64 {
	return min(max(value, float64(p.Min)), float64(p.Max))
}
