// Package games reads, writes and replays the scored self-play games that the evaluations learn from.
// docs/training.md describes both versions of the .games.gz format.
package games

import (
	"errors"
	"fmt"
	"math"

	"github.com/framchess/fram/chess"
)

// What the format can hold.
const (
	MaxPlies   = math.MaxUint16
	MaxOpening = math.MaxUint8
	MaxScore   = 4000 // mates included
	ScoreStep  = 8    // scores are stored as multiples of this
)

// Game is one game, with its moves still packed, so that passing over it costs next to nothing.
type Game struct {
	Start  *chess.Position // nil for the standard start
	Moves  []uint8         // for each ply, what MoveIndex returns
	Scores []int16         // from White's side, before each ply after the opening
	Result chess.Result
}

// Opening returns the number of plies at the start that have no score.
func (g *Game) Opening() int { return len(g.Moves) - len(g.Scores) }

// WhitePoints returns what White got from the game: 0, 0.5 or 1.
func (g *Game) WhitePoints() float64 { return float64(resultCode(g.Result)) / 2 }

// StartPosition returns the position before the first move.
func (g *Game) StartPosition() chess.Position {
	if g.Start == nil {
		return chess.Start()
	}
	return *g.Start
}

// Ply is one move of a game with what is known about it.
type Ply struct {
	Position chess.Position // before the move
	Move     chess.Move
	Scored   bool // false in the opening
	Score    int  // from White's side; sigmoid(Score/400) is about the expected result
	Result   chess.Result
}

// Trainable is the standard filter. It passes the scored positions that a static evaluation can be
// expected to judge: not in check, not about to capture or promote, and not at the limit of the scale.
func (p *Ply) Trainable() bool {
	return p.Scored && -MaxScore < p.Score && p.Score < MaxScore && !p.Position.InCheck() && !p.Position.IsNoisy(p.Move)
}

// WhitePoints returns what White got from the game: 0, 0.5 or 1.
func (p *Ply) WhitePoints() float64 { return float64(resultCode(p.Result)) / 2 }

// Replay calls visit for every ply, the opening included, and returns the final position. visit must
// neither change its argument nor keep it.
func (g *Game) Replay(visit func(*Ply)) (chess.Position, error) {
	ply := Ply{Position: g.StartPosition(), Result: g.Result}
	opening := g.Opening()
	var list chess.MoveList
	for i, index := range g.Moves {
		ply.Move = moveAt(&ply.Position, int(index), &list)
		if ply.Move == chess.NoMove {
			return ply.Position, fmt.Errorf("corrupt: ply %d plays move number %d of %d", i+1, int(index)+1, ply.Position.CountMoves())
		}
		if i >= opening {
			ply.Scored = true
			ply.Score = int(g.Scores[i-opening])
		}
		visit(&ply)
		ply.Position.Make(ply.Move)
	}
	return ply.Position, nil
}

// checkLimits returns why the format cannot hold g, or nil.
func (g *Game) checkLimits() error {
	switch {
	case len(g.Moves) > MaxPlies:
		return fmt.Errorf("it has %d plies, more than %d", len(g.Moves), MaxPlies)
	case g.Opening() < 0:
		return errors.New("it has more scores than moves")
	case g.Opening() > MaxOpening:
		return fmt.Errorf("it has %d plies with no score, more than %d", g.Opening(), MaxOpening)
	case g.Result != chess.WhiteWins && g.Result != chess.BlackWins && g.Result != chess.Draw:
		return errors.New("it has no result")
	case g.Start != nil:
		return g.Start.Validate()
	}
	return nil
}

// resultCode returns White's half points, which is how files store a result.
func resultCode(r chess.Result) uint8 {
	switch r {
	case chess.WhiteWins:
		return 2
	case chess.BlackWins:
		return 0
	}
	return 1
}
