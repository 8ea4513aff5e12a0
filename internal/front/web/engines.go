package web

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/sys/pool"
)

var errBusy = errors.New("the engine is busy")

// task is what an engine is lent for.
type task struct {
	profile string
	level   int
	lines   int
}

type worker struct {
	*engine.Engine
	last task
}

// engines caps the searches that run at once, and sets an engine up for each.
type engines struct {
	*pool.Pool[*worker]
	patience time.Duration // long enough for a search that was just cancelled to end
}

func newEngines(config Config) (*engines, error) {
	workers, err := pool.New(config.Searches, func() (*worker, error) {
		e, err := config.NewEngine()
		return &worker{Engine: e}, err
	})
	if err != nil {
		return nil, err
	}
	return &engines{Pool: workers, patience: 3 * time.Second}, nil
}

// run calls f with an engine that is set up for t, if possible one whose hash table holds such work.
func (e *engines) run(ctx context.Context, t task, f func(*engine.Engine) error) error {
	busy := fmt.Errorf("%w: its limit is %d at once; close another tab, or raise --searches", errBusy, e.Size())
	waiting, cancel := context.WithTimeoutCause(ctx, e.patience, busy)
	defer cancel()
	w, err := e.Borrow(waiting, func(w *worker) bool { return w.last == t })
	if err != nil {
		return err
	}
	defer e.Return(w)
	if err := w.prepare(t); err != nil {
		return err
	}
	return f(w.Engine)
}

func (w *worker) prepare(t task) error {
	for _, option := range [][2]string{
		{"Profile", t.profile}, {"Skill Level", fmt.Sprint(t.level)}, {"MultiPV", fmt.Sprint(t.lines)},
	} {
		if err := w.SetOption(option[0], option[1]); err != nil {
			return err
		}
	}
	// A weak level must not borrow deep results, nor one profile the scores of another.
	if w.last.profile != t.profile || w.last.level != t.level {
		w.NewGame()
	}
	w.last = t
	return nil
}
