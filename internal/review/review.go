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

// DefaultNodes is the first search of each position when Options set no limit.
const DefaultNodes = 20_000

// MaxPlies is the longest game that is reviewed. The rules end every game sooner.
const MaxPlies = 20_000

// ErrTooLong reports a game of more than MaxPlies.
var ErrTooLong = fmt.Errorf("the game is too long to review: the limit is %d plies", MaxPlies)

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
	if len(g.Moves) > MaxPlies {
		return nil, ErrTooLong
	}
	game, err := g.Replay()
	if err != nil {
		return nil, err
	}
	j := newJob(engines, game, options)
	j.decided = g.Result == chess.WhiteWins || g.Result == chess.BlackWins
	work := fmt.Sprint("game ", game.PositionAt(0).ShredderFEN(), j.moves, j.decided)
	j.found, err = remember(options, work, func() ([]finding, error) { return j.found, j.run(ctx) })
	if err != nil {
		return nil, err
	}
	return newReport(g, &j.record), nil
}

// Try judges a move that is played after history, which it leaves as it is. Given the options and the
// kind of engines of a review, it marks each move that the review marked, in the same words, unless
// the options limit the time.
func Try(ctx context.Context, engines *Engines, history *chess.Game, move chess.Move, options Options) (*Move, error) {
	return judgeNext(ctx, engines, history, move, options, true)
}

// Check is like Try, but as in a review, only a doubtful move gets the longer search.
func Check(ctx context.Context, engines *Engines, history *chess.Game, move chess.Move, options Options) (*Move, error) {
	return judgeNext(ctx, engines, history, move, options, false)
}

func judgeNext(ctx context.Context, engines *Engines, history *chess.Game, move chess.Move, options Options, thorough bool) (*Move, error) {
	game := history.Clone()
	err := game.Play(move)
	if err != nil {
		return nil, err
	}
	j := newJob(engines, game, options)
	j.first = history.Len()
	run := j.run
	if thorough {
		run = j.runThoroughly
	}
	work := fmt.Sprint("move ", game.PositionAt(0).ShredderFEN(), j.moves, thorough)
	j.found, err = remember(options, work, func() ([]finding, error) { return j.found, run(ctx) })
	if err != nil {
		return nil, err
	}
	m := j.verdict(j.first)
	return &m, nil
}

func newReport(g *pgn.Game, record *record) *Report {
	r := &Report{Tags: map[string]string{}, Result: g.Result.String(), Start: record.found[0].Eval, Moves: []Move{}}
	for _, tag := range slices.Backward(g.Tags) {
		r.Tags[tag.Name] = tag.Value
	}
	r.White.Name, r.Black.Name = playerName(g, "White"), playerName(g, "Black")
	for ply := range record.moves {
		m := record.verdict(ply)
		r.Side(m.Position.Turn()).Add(&m)
		r.Moves = append(r.Moves, m)
	}
	r.Opening = findOpening(record.game, r.Moves)
	readClocks(g, r.Moves)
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
