package web

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/framchess/fram/engine"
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

// pool lends engines, and so caps the searches that run at once. It opens them as they are needed.
type pool struct {
	open     func() (*engine.Engine, error)
	slots    chan struct{} // holds a value for each engine on loan
	patience time.Duration // long enough for a search that was just cancelled to end

	mutex sync.Mutex
	idle  []*worker
}

func newPool(config Config, first *engine.Engine) *pool {
	return &pool{
		open:     config.NewEngine,
		slots:    make(chan struct{}, config.Searches),
		patience: 3 * time.Second,
		idle:     []*worker{{Engine: first}},
	}
}

// with runs f on an engine that is set up for t.
func (p *pool) with(ctx context.Context, t task, f func(*engine.Engine) error) error {
	select {
	case p.slots <- struct{}{}:
	case <-time.After(p.patience):
		return fmt.Errorf("%w: its limit is %d at once; close another tab, or raise --searches", errBusy, cap(p.slots))
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-p.slots }()

	w, err := p.take(t)
	if err != nil {
		return err
	}
	defer p.put(w)
	if err := w.prepare(t); err != nil {
		return err
	}
	return f(w.Engine)
}

// take prefers an engine whose hash table holds work on the same task.
func (p *pool) take(t task) (*worker, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		e, err := p.open()
		return &worker{Engine: e}, err
	}
	i := len(p.idle) - 1
	for j, w := range p.idle {
		if w.last == t {
			i = j
		}
	}
	w := p.idle[i]
	p.idle = slices.Delete(p.idle, i, i+1)
	return w, nil
}

func (p *pool) put(w *worker) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, w)
}

// close waits for every loan to end.
func (p *pool) close() {
	for range cap(p.slots) {
		p.slots <- struct{}{}
	}
	for _, w := range p.idle {
		_ = w.Close()
	}
	p.idle = nil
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
