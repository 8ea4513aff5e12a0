package repertoire

import (
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/reviewtest"
)

func TestUsualLineReachesItsOpening(t *testing.T) {
	const direct, roundabout = "1. e4 e6 2. h4 h5", "1. d4 e6 2. e4 h5"
	for want, games := range map[string][]string{
		"1. e4 e6":          {roundabout, direct},
		"1. d4 e6 2. e4":    {direct, roundabout, "1. d4 e6 2. e4 a5"},
		"1. d4 e6 2. e4 h5": {roundabout, roundabout},
	} {
		r := New()
		for _, game := range games {
			if err := r.Add(review.Source{}, reviewtest.Game(t, game), chess.White); err != nil {
				t.Fatal(err)
			}
		}
		r.Finish()
		if openings := r.White.Openings; len(openings) != 1 || openings[0].Line != want {
			t.Errorf("%q: %+v, want %s", games, openings[0], want)
		}
	}
}
