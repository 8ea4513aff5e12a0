package review

import (
	"context"
	"fmt"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
)

// Choice is the best move in a position, and how the next best compares.
type Choice struct {
	Line   []chess.Move `json:"line"`   // none if the game is over
	Best   float64      `json:"best"`   // the mover's winning chances
	Second float64      `json:"second"` // after the next best move; 0 if there is none

	// Moves to mate for the mover, or 0.
	BestMate   int `json:"bestMate"`
	SecondMate int `json:"secondMate"`
}

// Choose searches a game's last position as long as a review's second look, with and without its best move.
func Choose(ctx context.Context, engines *Engines, game *chess.Game, options Options) (Choice, error) {
	work := fmt.Sprint("choice ", game.PositionAt(0).ShredderFEN(), game.Moves())
	return remember(options, work, func() (c Choice, err error) {
		err = borrow(ctx, engines, func(e *engine.Engine) error {
			c, err = searcher{ctx, e}.choose(game, options.Limits())
			return err
		})
		return c, err
	})
}

func (s searcher) choose(game *chess.Game, limits engine.Limits) (Choice, error) {
	p := game.Position()
	mateIn := func(e Eval) int {
		if moves, mates := e.mates(p.Turn()); mates {
			return moves
		}
		return 0
	}
	best, err := s.search(game, scaled(limits, secondLook))
	if err != nil {
		return Choice{}, err
	}
	c := Choice{Line: best.Line, Best: best.Eval.chances(p.Turn()), BestMate: mateIn(best.Eval)}
	if p.CountMoves() < 2 {
		return c, nil
	}
	second, err := s.search(game, scaled(without(limits, p, best.best()), secondLook))
	c.Second, c.SecondMate = second.Eval.chances(p.Turn()), mateIn(second.Eval)
	return c, err
}
