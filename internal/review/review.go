// Package review finds what went wrong in games: it judges each move by the winning chances it gave
// away, says why, and writes that into the game.
package review

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/sys/pool"
	"github.com/framchess/fram/pgn"
)

// DefaultNodes is the search of each position when Options set no limit.
const DefaultNodes = 50_000

const (
	stretchLength = 12                 // positions that one engine takes in a row
	secondLook    = 3                  // times the usual search, before a move is marked
	suspectLoss   = inaccuracyLoss - 1 // earns a second look
	shortMate     = 3                  // missing one this short is marked, however won the game
)

// Options says how to review. The zero value is fine.
type Options struct {
	// The search of each position ends at the first of these that is set.
	Nodes    uint64
	MoveTime time.Duration
	Depth    int

	// Progress, if not nil, is called after each search, one call at a time. Total is an estimate that
	// grows when moves need a second look; done equals it only at the end.
	Progress func(done, total int)

	// Journal, if not nil, records finished work and spares what it already holds.
	Journal *Journal
}

// HasLimit reports whether the options say how long to search.
func (o Options) HasLimit() bool { return o.Nodes != 0 || o.MoveTime != 0 || o.Depth != 0 }

// Limits returns the search of one position.
func (o Options) Limits() engine.Limits {
	if !o.HasLimit() {
		o.Nodes = DefaultNodes
	}
	return engine.Limits{Nodes: o.Nodes, MoveTime: o.MoveTime, Depth: o.Depth, Analysis: true}
}

// Engines lends engines, all with the same options, to any number of reviews at once.
type Engines = pool.Pool[*engine.Engine]

// borrow calls use with an engine that has forgotten its earlier searches.
func borrow(ctx context.Context, engines *Engines, use func(*engine.Engine) error) error {
	return engines.With(ctx, func(e *engine.Engine) error {
		e.NewGame()
		if err := use(e); err != nil {
			return err
		}
		return ctx.Err()
	})
}

// Game reviews the main line of g, which it leaves as it is. Unless options limit the time, the report
// is the same for any number of engines. If ctx ends first, it returns that error.
func Game(ctx context.Context, engines *Engines, g *pgn.Game, options Options) (*Report, error) {
	game, err := g.Replay()
	if err != nil {
		return nil, err
	}
	decided := g.Result == chess.WhiteWins || g.Result == chess.BlackWins
	work := fmt.Sprint("game ", game.PositionAt(0).ShredderFEN(), game.Moves(), decided)
	found, err := remember(options, work, func() ([]finding, error) {
		j := job{engines: engines, game: game, decided: decided, found: make([]finding, game.Len()+1), total: 1, progress: options.Progress}
		return j.found, j.run(ctx, options.Limits())
	})
	if err != nil {
		return nil, err
	}
	return newReport(g, game, found), nil
}

func newReport(g *pgn.Game, game *chess.Game, found []finding) *Report {
	r := &Report{Tags: map[string]string{}, Result: g.Result.String(), Start: found[0].Eval, Moves: []Move{}}
	for _, tag := range slices.Backward(g.Tags) {
		r.Tags[tag.Name] = tag.Value
	}
	r.White.Name, r.Black.Name = playerName(g, "White"), playerName(g, "Black")
	history := chess.NewGameFrom(game.PositionAt(0))
	for p, played := range game.All() {
		i := len(r.Moves)
		m := Move{
			Ply: i + 1, Number: p.FullmoveNumber(), Color: p.Turn().String(), Position: p, Move: played, SAN: p.SAN(played),
			Before: found[i].Eval, After: found[i+1].Eval, Forced: played == chess.NoMove || p.CountMoves() == 1,
		}
		play(history, played)
		m.judge(history, found[i].Line, found[i+1].Line)
		r.Side(p.Turn()).Add(&m)
		r.Moves = append(r.Moves, m)
	}
	r.Annotated = annotate(g, r)
	return r
}

// play takes a move that is known to be legal.
func play(game *chess.Game, m chess.Move) {
	if m == chess.NoMove {
		_ = game.Pass()
	} else {
		_ = game.Play(m)
	}
}

func playerName(g *pgn.Game, side string) string {
	if name := g.Tags.Get(side); name != "" && name != "?" {
		return name
	}
	return side
}
