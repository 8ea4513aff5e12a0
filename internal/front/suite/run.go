package suite

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
)

// Run searches the problems, one on each engine at a time, and reports the answers in the suite's
// order. Each search starts from a cleared engine, so the number of engines does not change the
// answers to a limit of nodes or depth. If ctx ends, the summary covers the answers reported so far.
func Run(ctx context.Context, engines []*engine.Engine, problems []Problem, limits engine.Limits, report func(*Answer)) (Summary, error) {
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)

	answers := make([]chan *Answer, len(problems))
	for i := range answers {
		answers[i] = make(chan *Answer, 1)
	}
	var taken atomic.Int64
	for _, e := range engines {
		workers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(problems)); i = taken.Add(1) - 1 {
				a, err := solve(ctx, e, &problems[i], limits)
				if err != nil {
					fail(fmt.Errorf("%s: %w", problems[i].ID, err))
				}
				if ctx.Err() != nil {
					return // a search that was cut short says nothing
				}
				answers[i] <- a
			}
		})
	}

	var summary Summary
	for _, answer := range answers {
		select {
		case a := <-answer:
			summary.add(a)
			report(a)
		case <-ctx.Done():
			return summary, context.Cause(ctx)
		}
	}
	return summary, nil
}

func solve(ctx context.Context, e *engine.Engine, p *Problem, limits engine.Limits) (a *Answer, err error) {
	a = &Answer{Problem: p}
	e.NewGame()
	a.Result, err = e.Analyze(ctx, chess.NewGameFrom(p.Position), limits, a.check)
	a.check(a.Result.Info)
	return a, err
}
