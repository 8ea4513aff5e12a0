// Package wdl turns the search's scores into centipawns and chances of winning.
//
// The chance of a win is sigmoid((score - even) / spread), and that of a loss is the same for -score.
// Both parameters depend on the material left, and are fitted to self-play games.
package wdl

import (
	"math"

	"github.com/framchess/fram/chess"
)

// The model has parameters at every KnotStep pawns' worth of material, and is linear between them.
const (
	KnotStep = 13
	Knots    = 7
)

// Material returns both sides' material in pawns, up to the 78 that a game starts with.
func Material(p *chess.Position) int {
	total := 0
	for t := chess.Pawn; t <= chess.Queen; t++ {
		total += t.Value() / 100 * p.ByType(t).Count()
	}
	return min(total, KnotStep*(Knots-1))
}

func model(p *chess.Position) (even, spread float64) {
	material := Material(p)
	knot := min(material/KnotStep, Knots-2)
	low := fitted[knot]
	high := fitted[knot+1]
	past := material - knot*KnotStep
	between := func(a, b int) float64 { return float64(a*(KnotStep-past)+b*past) / KnotStep }
	return between(low.even, high.even), between(low.spread, high.spread)
}

// Centipawns normalises a score so that 100 means an even chance of winning.
func Centipawns(score int, p *chess.Position) int {
	even, _ := model(p)
	return int(math.Round(100 * float64(score) / even))
}

// Score is the inverse of Centipawns.
func Score(centipawns int, p *chess.Position) int {
	even, _ := model(p)
	return int(math.Round(float64(centipawns) * even / 100))
}

// HumanSpread takes the place of self-play's 400 in sigmoid(score/400): people let more advantages slip.
const HumanSpread = 500

// HumanResult returns the expected result, from 0 to 1, between people.
func HumanResult(centipawns int, p *chess.Position) float64 {
	return Win(float64(Score(centipawns, p)), 0, HumanSpread)
}

// Win returns the chance of winning under the given parameters.
func Win(score, even, spread float64) float64 { return 1 / (1 + math.Exp((even-score)/spread)) }

// Chances returns the chances of a win, a draw and a loss, in thousandths.
func Chances(score int, p *chess.Position) (win, draw, loss int) {
	even, spread := model(p)
	win = int(math.Round(1000 * Win(float64(score), even, spread)))
	loss = int(math.Round(1000 * Win(-float64(score), even, spread)))
	return win, 1000 - win - loss, loss
}
