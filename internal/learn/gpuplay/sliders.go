package gpuplay

import (
	"cmp"
	"errors"
	"strings"
	"time"
)

// Sliders is a way to find the attacks of bishops and rooks. It ends the names of the kernels that use it.
// As the value of a flag, the zero Sliders is "auto".
type Sliders string

// Both ways give the same games.
const (
	Fold      Sliders = "Fold"
	Hyperbola Sliders = "Hyperbola"
)

// String implements pflag.Value.
func (s *Sliders) String() string { return strings.ToLower(string(cmp.Or(*s, "auto"))) }

// Type implements pflag.Value.
func (*Sliders) Type() string { return "string" }

// Set implements pflag.Value.
func (s *Sliders) Set(text string) error {
	for _, choice := range []Sliders{"", Fold, Hyperbola} {
		if text == choice.String() {
			*s = choice
			return nil
		}
	}
	return errors.New("must be auto, fold or hyperbola")
}

// race times the two kinds of sliders in turn on the first launches, whose games count like any others.
type race struct {
	winner   Sliders
	launches int
	speeds   [2]float64 // each one's best, in nodes a second
}

// raceLaunches is enough for the games to drift apart, as they will for the rest of the run.
const raceLaunches = 24

func (r *race) next() Sliders { return cmp.Or(r.winner, [2]Sliders{Fold, Hyperbola}[r.launches%2]) }

func (r *race) note(nodes int64, took time.Duration) {
	if r.winner != "" {
		return
	}
	if r.launches >= raceLaunches/2 {
		speed := &r.speeds[r.launches%2]
		*speed = max(*speed, float64(nodes)/took.Seconds())
	}
	r.launches++
	switch {
	case r.launches < raceLaunches:
	case r.speeds[1] > r.speeds[0]:
		r.winner = Hyperbola
	default:
		r.winner = Fold
	}
}
