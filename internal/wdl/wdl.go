// Package wdl turns the search's scores into centipawns and chances of winning.
package wdl

import (
	"math"

	"github.com/framchess/fram/chess"
)

// model returns the score that wins half its games, and the spread around it.
func model(*chess.Position) (even, spread float64) { return 400, 200 }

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

// Chances returns the chances of a win, a draw and a loss, in thousandths.
func Chances(score int, p *chess.Position) (win, draw, loss int) {
	even, spread := model(p)
	chance := func(s int) int { return int(math.Round(1000 / (1 + math.Exp((even-float64(s))/spread)))) }
	win, loss = chance(score), chance(-score)
	return win, 1000 - win - loss, loss
}
