package review

import (
	"math"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/eval/wdl"
)

// Eval is a score from White's side.
type Eval struct {
	Centipawns int     `json:"cp"`              // beyond ±30,000 for a mate
	IsMate     bool    `json:"isMate,omitzero"` // with Mate 0, the mate is on the board
	Mate       int     `json:"mate,omitzero"`   // moves to mate; negative when Black gives it
	Chances    float64 `json:"chances"`         // White's expected score, 0 to 100
}

// newEval takes a score of p from the mover's side.
func newEval(score engine.Score, p *chess.Position) Eval {
	if p.Turn() == chess.Black {
		score = score.Negate()
	}
	return Eval{score.Centipawns, score.IsMate, score.Mate, round(100 * wdl.HumanResult(score.Centipawns, p))}
}

// String returns text such as "+0.35", "#-3", or the result once mate is given.
func (e Eval) String() string {
	switch {
	case !e.IsMate || e.Mate != 0:
		return engine.Score{Centipawns: e.Centipawns, Mate: e.Mate, IsMate: e.IsMate}.String()
	case e.Centipawns > 0:
		return "1-0"
	}
	return "0-1"
}

// chances returns c's expected score.
func (e Eval) chances(c chess.Color) float64 {
	if c == chess.Black {
		return 100 - e.Chances
	}
	return e.Chances
}

// centipawns returns the score from c's side.
func (e Eval) centipawns(c chess.Color) int {
	if c == chess.Black {
		return -e.Centipawns
	}
	return e.Centipawns
}

// mates reports whether c has a forced mate, and in how many moves.
func (e Eval) mates(c chess.Color) (int, bool) {
	return max(e.Mate, -e.Mate), e.IsMate && e.Centipawns > 0 == (c == chess.White)
}

func round(x float64) float64 { return math.Round(10*x) / 10 }
