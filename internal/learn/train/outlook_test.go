package train

import (
	"math"
	"slices"
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/learn/games/gamestest"
)

func TestOutlook(t *testing.T) {
	// One ply ahead halves the weights: a level game that White wins has 3/4, 5/8 and 9/16 from its end.
	if got, want := outlook([]int16{0, 0, 0}, 1, 1), []int16{101, 204, 439}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, want := outlook([]int16{-4000, -4000}, 0, 1000), []int16{-4000, -4000}; !slices.Equal(got, want) {
		t.Errorf("at the limit: got %v, want %v", got, want)
	}
}

func TestLookingAheadChangesOnlyScores(t *testing.T) {
	const lookAhead = 5
	for _, g := range gamestest.Random(t, 3, 20) {
		var want []Sample
		index := -g.Opening()
		_, _ = g.Replay(func(ply *games.Ply) {
			if s, ok := NewSample(ply); ok {
				expected, left := 0.0, 1.0
				for _, score := range g.Scores[index:] {
					expected += left / (1 + lookAhead) / (1 + math.Exp(-float64(score)/400))
					left *= lookAhead / (1.0 + lookAhead)
				}
				expected += left * g.WhitePoints()
				if ply.Position.Turn() == chess.Black {
					expected = 1 - expected
				}
				s.Score = int16(math.Round(400 * math.Log(expected/(1-expected))))
				want = append(want, s)
			}
			index++
		})
		before := slices.Clone(g.Scores)
		got, err := AppendSamples(nil, g, lookAhead)
		if err != nil || !slices.Equal(g.Scores, before) {
			t.Fatalf("error %v, or the game was changed", err)
		}
		if !slices.EqualFunc(got, want, func(a, b Sample) bool {
			near := math.Abs(float64(a.Score-b.Score)) <= 1
			a.Score = b.Score
			return near && a == b
		}) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
