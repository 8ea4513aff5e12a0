package main

import (
	"testing"

	"github.com/framchess/fram/internal/eval/wdl"
)

func TestFitRecoversKnownParameters(t *testing.T) {
	counts := tally{}
	for score := -800; score <= 800; score += 8 {
		win, loss := wdl.Win(float64(score), 310, 140), wdl.Win(-float64(score), 310, 140)
		counts[score] = &[3]float64{loss, 1 - win - loss, win}
	}
	if even, spread := counts.fit(); even != 310 || spread != 140 {
		t.Errorf("got %d and %d", even, spread)
	}
}
