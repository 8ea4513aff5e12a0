// Package engine searches chess positions. It is the one way to drive Fram's search: the UCI and CECP
// front ends, game review and the browser board are all its clients.
package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/search"
	"github.com/framchess/fram/polyglot"
	"github.com/framchess/fram/syzygy"
)

// ErrClosed is returned by an Engine that has been closed.
var ErrClosed = errors.New("the engine is closed")

// Engine is a chess engine with its own options, hash table and threads. Its methods are safe to call
// from several goroutines, but each waits for a running search to end. Engines share nothing.
type Engine struct {
	mutex    sync.Mutex
	searcher *search.Searcher // nil once closed
	settings

	network, lastNetwork *nnue.Network // the one loaded; the one that the last search used, if any
	book                 *polyglot.Book
	tables               *syzygy.Tables
	tableDamage          string // what has been said of them
	searched             bool
	lag                  lagMeter
	say                  func(message string)
}

// New returns an engine with every option at its default.
func New() (*Engine, error) {
	searcher, err := search.New(defaultHash)
	if err != nil {
		return nil, err
	}
	return &Engine{searcher: searcher, settings: defaultSettings(), network: nnue.Default(), say: func(string) {}}, nil
}

// OnMessage names a function to hear what the user should be told, such as which evaluation is in use
// or that a tablebase file is damaged. It is called from inside the engine's methods and must not use
// the engine.
func (e *Engine) OnMessage(hear func(message string)) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.say = hear
	if hear == nil {
		e.say = func(string) {}
	}
}

// Close frees the engine's memory at once, which the garbage collector would otherwise do in time.
func (e *Engine) Close() error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.searcher != nil {
		e.searcher.Close()
		e.closeBook()
		e.closeTables()
		e.searcher = nil
	}
	return nil
}

// NewGame forgets all earlier searches. With one thread and no time limit, a search that follows it
// always gives the same result.
func (e *Engine) NewGame() {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.searcher != nil {
		e.searcher.SetThreads(e.threads)
		e.searcher.Clear()
		e.lag.newGame()
	}
}

// Limits says when a search ends: at the first limit reached, or when its context ends. A zero field
// sets no limit.
type Limits struct {
	Depth    int
	Nodes    uint64
	Mate     int // prove the shortest mate of up to this many moves, or that there is none: see docs/solve.md
	MoveTime time.Duration
	Clock    *Clock

	// Moves, if not empty, are the only moves to choose among. Each must be legal.
	Moves []chess.Move

	// Analysis asks for the engine's best judgement: no opening book, no contempt and no weakening.
	Analysis bool

	// Ponder, if not nil, means that the search runs on the opponent's time. Close it when they play
	// the expected move: the clock starts then, and no result comes sooner unless the context ends.
	Ponder <-chan struct{}
}

// Clock is the clock of the side to move. The engine decides how much of it to spend.
type Clock struct {
	Remaining time.Duration
	Increment time.Duration
	MovesToGo int // to the next time control; 0 if the time must last the game
}

// Search finds the best move in the game's current position. The end of ctx is not an error: the
// search stops and gives the best move so far. The game must not change until it returns.
func (e *Engine) Search(ctx context.Context, game *chess.Game, limits Limits) (Result, error) {
	return e.Analyze(ctx, game, limits, nil)
}

// SearchPosition is like [Engine.Search] for a position with no history, so it knows of no repetition.
func (e *Engine) SearchPosition(ctx context.Context, p chess.Position, limits Limits) (Result, error) {
	return e.Search(ctx, chess.NewGameFrom(p), limits)
}

// AnalyzePosition is like [Engine.Analyze] for a position with no history.
func (e *Engine) AnalyzePosition(ctx context.Context, p chess.Position, limits Limits, progress func(Info)) (Result, error) {
	return e.Analyze(ctx, chess.NewGameFrom(p), limits, progress)
}

// Analyze is like [Engine.Search], and calls progress as the search deepens. The calls come on the
// caller's goroutine; they hold up the search and must not use the engine.
func (e *Engine) Analyze(ctx context.Context, game *chess.Game, limits Limits, progress func(Info)) (Result, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	root, err := e.check(game, limits)
	if err != nil {
		return Result{}, err
	}
	if limits.asksForProof() {
		return e.huntMate(ctx, game, limits, progress), nil
	}
	result := e.think(ctx, game, &root, limits, progress)
	if limits.Ponder != nil {
		select {
		case <-limits.Ponder:
		case <-ctx.Done():
		}
	}
	return result, nil
}

func (e *Engine) think(ctx context.Context, game *chess.Game, root *chess.Position, limits Limits,
	progress func(Info),
) Result {
	if limits.Clock != nil {
		e.lag.observe(root, *limits.Clock)
	}
	if m := e.bookMove(*root, limits); m != chess.NoMove {
		return newResult(Info{Lines: []Line{{Moves: []chess.Move{m}, Score: newScore(0, root)}}})
	}
	config := e.config(root)
	if limits.Clock != nil {
		config.Overhead = max(config.Overhead, e.lag.overhead())
	}
	bounds := limits.internal()
	level := e.habits()
	if limits.Analysis {
		config.Analysis = true
		config.Contempt = 0
		level = nil
	}
	if level != nil {
		level.handicap(root, &config, &bounds)
	}
	e.adoptEvaluation(config.Network)

	var report func(search.Report)
	if progress != nil {
		report = func(r search.Report) { progress(newInfo(r, root).firstLines(e.multiPV)) }
	}
	found := e.searcher.Search(ctx, game, config, bounds, report)
	if limits.Clock != nil {
		e.lag.present.spent = found.OnClock
	}
	e.reportTableDamage()
	if level != nil {
		found.Lines = []search.Line{level.choose(game, limits.Moves, found.Lines)}
	}
	return newResult(newInfo(found, root))
}

// check returns the position to search, or why the request cannot be met.
func (e *Engine) check(game *chess.Game, limits Limits) (root chess.Position, err error) {
	if e.searcher == nil {
		return root, ErrClosed
	}
	if game == nil {
		return root, fmt.Errorf("%w: no game was given", chess.ErrInvalidPosition)
	}
	root = game.Position()
	for _, m := range limits.Moves {
		if !root.IsLegal(m) {
			return root, fmt.Errorf("%w %v among the moves to search", chess.ErrIllegalMove, m)
		}
	}
	return root, root.Validate()
}

// internal reads a negative limit as one that has already been reached.
func (l Limits) internal() search.Limits {
	if l.MoveTime < 0 || l.Depth < 0 || l.Mate < 0 {
		l.Depth = 1
	}
	return search.Limits{
		Depth: l.Depth, Nodes: l.Nodes, Mate: min(l.Mate, search.MaxPly), MoveTime: l.MoveTime,
		Clock: (*search.Clock)(l.Clock), Moves: l.Moves, Ponder: l.Ponder,
	}
}
