package train

import (
	"math"

	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
)

// AppendSamples appends a game's samples. With a lookAhead above 0, their scores are the game's outlook.
func AppendSamples(samples []Sample, g *games.Game, lookAhead float64) ([]Sample, error) {
	var room [400]int16
	scores, next := g.Scores, 0
	if lookAhead > 0 {
		scores = outlook(append(room[:0], g.Scores...), g.WhitePoints(), lookAhead)
	}
	_, err := g.Replay(func(ply *games.Ply) {
		if sample, ok := NewSample(ply); ok {
			sample.Score = scores[next] * int16(1-2*int(ply.Position.Turn()))
			samples = append(samples, sample)
		}
		if ply.Scored {
			next++
		}
	})
	return samples, err
}

// outlook replaces each score by a mean of the expected results from there on, whose weights shrink by a
// constant factor, so that they lie lookAhead plies ahead on average. This is the return of TD(λ): later
// scores see what a short search missed, with far less noise than the game's result.
func outlook(scores []int16, result, lookAhead float64) []int16 {
	expected := result
	for i := len(scores) - 1; i >= 0; i-- {
		expected += (expectedResult(int(scores[i])) - expected) / (1 + lookAhead)
		scores[i] = scoreOf(expected)
	}
	return scores
}

func expectedResult(score int) float64 { return float64(sigmoid(float32(score) / nnue.Scale)) }

// scoreOf is the inverse of expectedResult.
func scoreOf(expected float64) int16 {
	score := nnue.Scale * math.Log(expected/(1-expected))
	return int16(math.Round(min(max(score, -games.MaxScore), games.MaxScore)))
}
