// Package openbench holds what the OpenBench testing framework asks of an engine beyond UCI and bench.
package openbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/front/openings"
)

const (
	openingPlies  = 8   // random ones; every other opening has one more, so that both sides start
	maxCentipawns = 200 // an opening that is more lopsided teaches little
	judgingNodes  = 5000
	maxRejections = 1000 // in a row
)

// GenFENs writes count openings, each a few random moves from one of the starts. The seed decides them.
func GenFENs(ctx context.Context, out io.Writer, e *engine.Engine, starts *openings.Book, count int, seed uint64) error {
	rng := rand.New(rand.NewPCG(seed, 0))
	for rejected := 0; count > 0; {
		start, err := starts.Position(rng.IntN(starts.Len()))
		if err != nil {
			return err
		}
		game := chess.NewGameFrom(start)
		for range openingPlies + rng.IntN(2) {
			if moves := game.Position().LegalMoves(); len(moves) > 0 {
				if err := game.Play(moves[rng.IntN(len(moves))]); err != nil {
					return err
				}
			}
		}
		result, err := e.Search(ctx, game, engine.Limits{Nodes: judgingNodes})
		err = errors.Join(err, ctx.Err())
		if err != nil {
			return err
		}
		if cp := result.Score.Centipawns; game.Outcome().Over() || max(cp, -cp) > maxCentipawns {
			rejected++
			if rejected == maxRejections {
				return fmt.Errorf("%d openings in a row were decided or lopsided; use another book", rejected)
			}
			continue
		}
		if _, err := fmt.Fprintln(out, "info string genfens", game.Position()); err != nil {
			return err
		}
		count, rejected = count-1, 0
	}
	return nil
}
