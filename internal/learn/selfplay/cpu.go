package selfplay

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/search"
)

// engine is the real search on one thread, at a fixed number of nodes.
type engine struct {
	*search.Searcher
	nodes int
}

func newEngine(nodes int) (engine, error) {
	// About sixteen moves' worth of entries, and quick to clear between games.
	s, err := search.New(min(max(nodes>>12, 1), 256))
	return engine{s, nodes}, err
}

// think returns the best move with its score from White's side. They mean nothing if ctx has ended.
func (e engine) think(ctx context.Context, r *Record, network *nnue.Network) (m chess.Move, score int, nodes int64) {
	// The floor lets the first iteration finish, without which there is no score.
	limits := search.Limits{SoftNodes: uint64(e.nodes), Nodes: max(HardFactor*uint64(e.nodes), 4000)}
	report := e.Search(ctx, r.board, search.Config{Techniques: search.Fram, Network: network}, limits, nil)
	best, p := report.Lines[0], r.Position()
	if p.Turn() == chess.Black {
		best.Score = -best.Score
	}
	return best.Moves[0], best.Score, int64(report.Nodes)
}

// cpu plays one game on each thread.
type cpu struct{ tables []*table }

type table struct {
	engine
	record *Record // the game in play, or nil
}

// NewCPU returns a Player that searches about that many nodes a move. 0 threads means one for each core.
func NewCPU(nodes, threads int) (Player, error) {
	c := &cpu{}
	for range cmp.Or(threads, runtime.GOMAXPROCS(0)) {
		e, err := newEngine(nodes)
		if err != nil {
			_ = c.Close()
			return nil, err
		}
		c.tables = append(c.tables, &table{engine: e})
	}
	return c, nil
}

func (c *cpu) Name() string { return fmt.Sprintf("the CPU, %d at once", len(c.tables)) }

func (c *cpu) Close() error {
	for _, t := range c.tables {
		t.Close()
	}
	return nil
}

func (c *cpu) Play(ctx context.Context, network *nnue.Network, source *Source, report func(Report) error) error {
	var mutex sync.Mutex
	return together(ctx, len(c.tables), func(ctx context.Context, i int) error {
		return c.tables[i].play(ctx, network, source, func(r Report) error {
			mutex.Lock()
			defer mutex.Unlock()
			return report(r)
		})
	})
}

func (t *table) play(ctx context.Context, network *nnue.Network, source *Source, report func(Report) error) error {
	for {
		if t.record == nil {
			opening := source.Next()
			if opening == nil {
				return nil
			}
			t.record = NewRecord(opening)
			t.Clear()
		}
		r := t.record
		m, score, nodes := t.think(ctx, r, network)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if len(r.game.Scores) == 0 && max(score, -score) > r.opening.MaxScore {
			t.record = nil
			if err := source.Drop(); err != nil {
				return err
			}
			continue
		}
		if err := r.Add(m, score); err != nil {
			return err
		}
		news := Report{Nodes: nodes, Positions: 1}
		if r.game.Result = r.result(); r.game.Result != chess.NoResult {
			news.Games, t.record = []*games.Game{&r.game}, nil
		}
		if err := report(news); err != nil {
			return err
		}
	}
}

// together runs n tasks, and stops them all at the first error. A task's own failure outranks ctx's.
func together(parent context.Context, n int, task func(ctx context.Context, i int) error) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	var group sync.WaitGroup
	failures, stopped := make([]error, n), make([]error, n)
	for i := range n {
		group.Go(func() {
			if err := task(ctx, i); err != nil && err == ctx.Err() {
				stopped[i] = err
			} else if failures[i] = err; err != nil {
				cancel()
			}
		})
	}
	group.Wait()
	return cmp.Or(append(failures, stopped...)...)
}
