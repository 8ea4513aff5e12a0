package suite

import (
	"context"
	"fmt"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/sys/pool"
)

// backlog is how many problems may be under way for each engine, so that a slow one idles no engine.
const backlog = 16

// Run searches the problems, one on each engine at a time, and reports the answers in the suite's
// order. Each search starts from a cleared engine, so the number of engines does not change the
// answers to a limit of nodes or depth. If ctx ends, the summary covers the answers reported so far.
func Run(
	ctx context.Context, engines *pool.Pool[*engine.Engine], problems []Problem, limits engine.Limits, report func(*Answer),
) (Summary, error) {
	var summary Summary
	queue := pool.NewQueue(ctx, backlog*engines.Size())
	var stopped error
	for i := range problems {
		stopped = engines.Start(queue, func(ctx context.Context, e *engine.Engine) (func() error, error) {
			a, err := solve(ctx, e, &problems[i], limits)
			return func() error {
				summary.add(a)
				report(a)
				return nil
			}, err
		})
		if stopped != nil {
			break
		}
	}
	if err := queue.Wait(); err != nil {
		return summary, err
	}
	return summary, stopped
}

func solve(ctx context.Context, e *engine.Engine, p *Problem, limits engine.Limits) (a *Answer, err error) {
	a = &Answer{Problem: p}
	e.NewGame()
	a.Result, err = e.Analyze(ctx, chess.NewGameFrom(p.Position), limits, a.check)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.ID, err)
	}
	a.check(a.Result.Info)
	return a, context.Cause(ctx) // a search that was cut short says nothing
}
