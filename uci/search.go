package uci

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/framchess/fram/chess"
)

// Result is the end of a search.
type Result struct {
	Move   chess.Move // NoMove if there is no legal move
	Ponder chess.Move // the expected reply, or NoMove

	// Score is that of Move. An engine that plays from its book may give none.
	Score    Score
	HasScore bool

	Lines []Info // the last report on each line, in order of rank
	Nodes uint64

	// Elapsed is the time to take off the mover's clock, as measured here. Pondering does not count.
	Elapsed time.Duration
}

// Play asks for the engine's move in the game's current position.
//
// The end of ctx stops the search, which then gives the best move so far and no error. If ctx ends
// before the search begins, Play returns its error. An engine that overruns its time by the patience is
// stopped likewise. One that does not stop within the patience is killed, with [ErrHung].
// A search that has no time limit can only be known to hang through its context.
func (e *Engine) Play(ctx context.Context, game *chess.Game, limits Limits) (Result, error) {
	return e.search(ctx, game, limits, false, nil)
}

// Analyze is like [Engine.Play], but puts the engine in its analysis mode, and calls progress with each
// report until the search is told to stop. With zero Limits it runs until ctx ends.
// The calls come on the caller's goroutine, and must not use the engine. progress may be nil.
func (e *Engine) Analyze(ctx context.Context, game *chess.Game, limits Limits, progress func(Info)) (Result, error) {
	return e.search(ctx, game, limits, true, progress)
}

func (e *Engine) search(ctx context.Context, game *chess.Game, limits Limits, analysis bool, progress func(Info)) (Result, error) {
	root := game.Position()
	if err := root.Validate(); err != nil {
		return Result{}, err
	}
	limits, err := limits.checked(root)
	if err != nil {
		return Result{}, err
	}
	if limits.isEndless() && ctx.Done() == nil {
		return Result{}, errors.New("the search would never end: give it a limit, or a context that ends")
	}
	s := search{engine: e, root: root, limits: limits, progress: progress}
	err = e.inTurn(ctx, func() error {
		if err := e.prepare(ctx, root, limits, analysis); err != nil {
			return err
		}
		e.process.send(positionCommand(game))
		return s.run(ctx)
	})
	return s.result, err
}

func (e *Engine) prepare(ctx context.Context, root chess.Position, limits Limits, analysis bool) error {
	knows960 := e.setSwitch("UCI_Chess960", root.IsChess960())
	if root.IsChess960() && !knows960 {
		return fmt.Errorf("%w UCI_Chess960: the engine does not play Chess960", ErrUnknownOption)
	}
	e.setSwitch("UCI_AnalyseMode", analysis)
	if limits.Ponder != nil {
		e.setSwitch("Ponder", true)
	}
	// This also keeps a stray line of the last search out of the next.
	return e.synchronize(ctx)
}

// search follows one "go" to its "bestmove".
type search struct {
	engine   *Engine
	root     chess.Position
	limits   Limits
	progress func(Info)

	started time.Time        // zero while pondering
	alarm   <-chan time.Time // when to send "stop"
	stops   int
	result  Result
}

// stopTries spreads that many "stop" commands over the patience, since some engines miss one that
// comes just after "go".
const stopTries = 10

func (s *search) run(ctx context.Context) error {
	process := s.engine.process
	ended, hit := ctx.Done(), s.limits.Ponder
	process.send(s.limits.command())
	if hit == nil {
		s.startClock()
	}
	for {
		select {
		case <-hit:
			hit = nil
			process.send("ponderhit")
			s.startClock()
		case <-ended:
			ended, hit = nil, nil
			s.alarm = time.After(0)
		case <-s.alarm:
			if err := s.stop(); err != nil {
				return err
			}
		case line, open := <-process.lines:
			m, err := s.engine.hear(line, open)
			switch {
			case err != nil:
				return err
			case m.command == "info":
				s.note(parseInfo(m.rest, s.root), ctx.Err() == nil && s.stops == 0)
			case m.command == "bestmove":
				return s.finish(m.rest)
			}
		}
	}
}

func (s *search) startClock() {
	s.started = time.Now()
	if allowance, ok := s.limits.allowance(s.root.Turn()); ok {
		s.alarm = time.After(max(allowance, allowance+s.engine.patience)) // the sum may overflow
	}
}

func (s *search) stop() error {
	e := s.engine
	if s.stops == stopTries {
		return e.process.kill(fmt.Errorf("%w: no move within %v of \"stop\"", ErrHung, e.patience))
	}
	s.stops++
	s.alarm = time.After(e.patience / stopTries)
	e.process.send("stop")
	return nil
}

func (s *search) note(info Info, report bool) {
	s.result.Nodes = max(s.result.Nodes, info.Nodes)
	s.keepLine(info)
	if report && s.progress != nil {
		s.progress(info)
	}
}

func (s *search) keepLine(info Info) {
	if !info.HasScore && len(info.Moves) == 0 || info.Rank > chess.MaxMoves {
		return
	}
	info.Moves = slices.Clone(info.Moves) // progress may keep or change its own
	lines := s.result.Lines
	i, known := slices.BinarySearchFunc(lines, info.Rank, func(line Info, rank int) int { return line.Rank - rank })
	switch {
	case !known:
		s.result.Lines = slices.Insert(lines, i, info)
	case len(info.Moves) > 0 || len(lines[i].Moves) == 0: // a bare score does not replace a line
		lines[i] = info
	}
}

func (s *search) finish(text string) error {
	r := &s.result
	if !s.started.IsZero() {
		r.Elapsed = time.Since(s.started)
	}
	// With no legal move, engines say "(none)", "0000", "a1a1" or nothing.
	if s.root.CountMoves() > 0 {
		if err := s.readMoves(text); err != nil {
			return err
		}
	}
	for _, line := range r.Lines {
		if len(line.Moves) == 0 || line.Moves[0] == r.Move {
			r.Score, r.HasScore = line.Score, line.HasScore
			break
		}
	}
	return nil
}

func (s *search) readMoves(text string) error {
	w := words{text}
	best, legal := w.move(s.root)
	if !legal {
		return fmt.Errorf("%w: %.20q in %v", ErrBadMove, w.next(), s.root)
	}
	if len(s.limits.Moves) > 0 && !slices.Contains(s.limits.Moves, best) {
		return fmt.Errorf("%w: %v is not among %v", ErrBadMove, best, s.limits.Moves)
	}
	s.result.Move = best
	if w.next() == "ponder" {
		next := s.root
		next.Make(best)
		s.result.Ponder, _ = w.move(next)
	}
	return nil
}
