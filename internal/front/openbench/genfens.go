// Package openbench holds what the OpenBench testing framework asks of an engine beyond UCI and bench.
package openbench

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/front/openings"
)

const (
	openingPlies  = 8   // random ones; every other opening has one more, so that both sides start
	maxCentipawns = 200 // an opening that is more lopsided teaches little
	judgingNodes  = 5000
	maxRejections = 1000 // in a row
)

// Run writes the openings, each a few random moves from a line of the book. The seed decides them.
func (r Request) Run(ctx context.Context, stdin io.Reader, out io.Writer) error {
	starts, err := r.starts(ctx, stdin)
	if err != nil {
		return err
	}
	e, err := engine.New()
	if err != nil {
		return err
	}
	defer e.Close()
	rng := rand.New(rand.NewPCG(r.Seed, 0))
	for range r.Count {
		opening, err := balancedOpening(ctx, e, starts, rng)
		if err != nil {
			return err
		}
		if _, err := fmt.Fprintln(out, "info string genfens", opening); err != nil {
			return err
		}
	}
	return nil
}

func (r Request) starts(ctx context.Context, stdin io.Reader) (*openings.Book, error) {
	if r.Book == "" {
		return openings.Of(chess.Start()), nil
	}
	file, err := cli.OpenUnpacked(ctx, stdin, r.Book)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return openings.Read(file, cli.InputName(r.Book))
}

func balancedOpening(ctx context.Context, e *engine.Engine, starts *openings.Book, rng *rand.Rand) (chess.Position, error) {
	for range maxRejections {
		game, err := randomOpening(starts, rng)
		if err != nil {
			return chess.Position{}, err
		}
		result, err := e.Search(ctx, game, engine.Limits{Nodes: judgingNodes})
		if err != nil {
			return chess.Position{}, err
		}
		if ctx.Err() != nil {
			return chess.Position{}, ctx.Err()
		}
		if cp := result.Score.Centipawns; !game.Outcome().Over() && max(cp, -cp) <= maxCentipawns {
			return game.Position(), nil
		}
	}
	return chess.Position{}, fmt.Errorf("%d openings in a row were decided or lopsided; use another book", maxRejections)
}

func randomOpening(starts *openings.Book, rng *rand.Rand) (*chess.Game, error) {
	start, err := starts.Position(rng.IntN(starts.Len()))
	if err != nil {
		return nil, err
	}
	game := chess.NewGameFrom(start)
	for range openingPlies + rng.IntN(2) {
		moves := game.Position().LegalMoves()
		if len(moves) == 0 {
			break
		}
		if err := game.Play(moves[rng.IntN(len(moves))]); err != nil {
			return nil, err
		}
	}
	return game, nil
}
