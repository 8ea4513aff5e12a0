package engine

import (
	"testing"
	"time"

	"github.com/framchess/fram/chess"
)

// overheadAfter plays moves of 300 ms at 60+1, each of which loses the next of the lags.
func overheadAfter(t *testing.T, movesToGo int, lags ...time.Duration) time.Duration {
	var m lagMeter
	setup := chess.Start().Setup()
	left := time.Minute
	for _, lag := range append(lags, 0) {
		p, err := setup.Position()
		if err != nil {
			t.Fatal(err)
		}
		m.observe(&p, Clock{Remaining: left - time.Second, Increment: time.Second}) // pondering that misses
		m.observe(&p, Clock{Remaining: left, Increment: time.Second, MovesToGo: movesToGo})
		m.present.spent = 300 * time.Millisecond
		left += time.Second - m.present.spent - lag*time.Millisecond
		setup.FullmoveNumber++
	}
	return m.overhead() / time.Millisecond
}

func TestLagIsLearnt(t *testing.T) {
	for name, c := range map[string][2]time.Duration{
		"steady lag":    {overheadAfter(t, 0, 100, 100, 100), 125},
		"too few moves": {overheadAfter(t, 0, 100, 100), 0},
		"one stall":     {overheadAfter(t, 0, 0, 5000, 0, 0), 0},
		"added time":    {overheadAfter(t, 0, 80, -15000, 80, 80, 80), 75},
		"lag that ends": {overheadAfter(t, 0, 90, 90, 90, 0, 0, 0, 0, 0, 0, 0, 0, 0), 0},
		"new controls":  {overheadAfter(t, 1, 100, 100, 100), 0},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: %d ms, want %d", name, c[0], c[1])
		}
	}
}

func TestSearchesFeedTheLagMeter(t *testing.T) {
	e, game := open(t), chess.NewGame()
	clock := Clock{Remaining: time.Minute}
	for _, m := range []string{"Nf3", "Nf6", "Nc3", "Nc6", "e4", "e5", "d3"} {
		if game.Len()%2 == 0 {
			result, err := e.Search(t.Context(), game, Limits{Depth: 2, Clock: &clock})
			if err != nil {
				t.Fatal(err)
			}
			clock.Remaining -= result.Time + 100*time.Millisecond
		}
		if err := game.PlaySAN(m); err != nil {
			t.Fatal(err)
		}
	}
	if got := e.lag.overhead(); got < 125*time.Millisecond || got > 200*time.Millisecond {
		t.Errorf("100 ms of lag gives an overhead of %v", got)
	}
}
