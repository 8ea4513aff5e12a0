// Package bench searches a fixed set of positions. The node count is the engine's signature: it is the
// same on every machine, and changes only when play does.
package bench

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
)

// DefaultDepth gives the signature.
const DefaultDepth = 13

//go:embed positions.fen
var positions string

// Games returns the bench positions.
func Games() []*chess.Game {
	var games []*chess.Game
	for fen := range strings.Lines(positions) {
		games = append(games, chess.NewGameFrom(chess.MustParseFEN(fen)))
	}
	return games
}

// Run searches each position afresh to the given depth, and prints a line for each and then the total.
func Run(ctx context.Context, e *engine.Engine, depth int, printLine func(string)) error {
	var total engine.Info
	games := Games()
	for i, game := range games {
		e.NewGame()
		result, err := e.Search(ctx, game, engine.Limits{Depth: depth})
		if err != nil {
			return err
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		total.Nodes += result.Nodes
		total.Time += result.Time
		printLine(fmt.Sprintf("%2d/%d %-6v %7v %9d", i+1, len(games), result.Move, result.Score, result.Nodes))
	}
	printLine(fmt.Sprintf("depth %d in %v", depth, total.Time.Round(time.Millisecond)))
	printLine(fmt.Sprintf("%d nodes %d nps", total.Nodes, total.NodesPerSecond()))
	return nil
}
