package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
	"github.com/framchess/fram/internal/search"
)

// engine is the real search on one thread.
type engine struct{ *search.Searcher }

func newEngine(nodes int) (engine, error) {
	// About sixteen moves' worth of entries, and quick to clear between games.
	s, err := search.New(min(max(nodes>>12, 1), 256))
	return engine{s}, err
}

// choice is the result of a search.
type choice struct {
	move  chess.Move
	score int // from White's side
	nodes int64
}

// think fails only if ctx ends.
func (e engine) think(ctx context.Context, r *Record, network *nnue.Network, nodes int) (choice, error) {
	// The floor lets the first iteration finish, without which there is no score.
	limits := search.Limits{SoftNodes: uint64(nodes), Nodes: max(HardFactor*uint64(nodes), 4000)}
	report := e.Search(ctx, r.board, search.Config{Techniques: search.Fram, Network: network}, limits, nil)
	if ctx.Err() != nil {
		return choice{}, ctx.Err()
	}
	best, p := report.Lines[0], r.Position()
	if p.Turn() == chess.Black {
		best.Score = -best.Score
	}
	return choice{best.Moves[0], best.Score, int64(report.Nodes)}, nil
}

// cpu plays one game on each thread.
type cpu struct {
	tables []*table
	nodes  atomic.Int64
}

type table struct {
	engine
	record *Record // the game in play, or nil
}

// NewCPU returns a Player that searches about that many nodes a move. 0 threads means one for each core.
func NewCPU(nodes, threads int) (Player, error) {
	c := &cpu{}
	c.SetNodes(nodes)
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

func (c *cpu) Name() string       { return fmt.Sprintf("the CPU, %d at once", c.AtOnce()) }
func (c *cpu) AtOnce() int        { return len(c.tables) }
func (c *cpu) SetNodes(nodes int) { c.nodes.Store(int64(nodes)) }

func (c *cpu) Close() error {
	for _, t := range c.tables {
		t.Close()
	}
	return nil
}

func (c *cpu) Pause() (unfinished []*Opening, err error) {
	for _, t := range c.tables {
		if t.record == nil {
			continue
		}
		o, err := t.record.Pause()
		if err != nil {
			return unfinished, err
		}
		unfinished = append(unfinished, o)
		t.record = nil
	}
	return unfinished, nil
}

func (c *cpu) Play(ctx context.Context, network *nnue.Network, source *Source, report func(Report) error) error {
	var mutex sync.Mutex
	return together(ctx, len(c.tables), func(ctx context.Context, i int) error {
		t := c.tables[i]
		for t.record != nil || t.deal(source) {
			news, err := t.move(ctx, network, source, int(c.nodes.Load()))
			if err != nil {
				return err
			}
			mutex.Lock()
			err = report(news)
			mutex.Unlock()
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// deal starts a game, if the source has one left.
func (t *table) deal(source *Source) bool {
	opening := source.Next()
	if opening == nil {
		return false
	}
	t.record = NewRecord(opening)
	t.Clear()
	return true
}

// move plays one move, and clears the table if that ends the game.
func (t *table) move(ctx context.Context, network *nnue.Network, source *Source, nodes int) (Report, error) {
	r := t.record
	best, err := t.think(ctx, r, network, nodes)
	if err != nil {
		return Report{}, err
	}
	if len(r.game.Scores) == 0 && max(best.score, -best.score) > r.opening.MaxScore {
		t.record = nil
		return Report{}, source.Drop(r.opening)
	}
	if err := r.Add(best.move, best.score); err != nil {
		return Report{}, err
	}
	news := Report{Nodes: best.nodes, Positions: 1}
	r.game.Result = r.result()
	if r.game.Result != chess.NoResult {
		news.Games = []*games.Game{&r.game}
		t.record = nil
	}
	return news, nil
}

// together runs n tasks, and stops them all at the first error. A task's own failure outranks ctx's.
func together(parent context.Context, n int, task func(ctx context.Context, i int) error) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	var group sync.WaitGroup
	errs := make([]error, n)
	for i := range n {
		group.Go(func() {
			errs[i] = task(ctx, i)
			if errs[i] != nil {
				cancel()
			}
		})
	}
	group.Wait()

	var stopped error
	for _, err := range errs {
		switch {
		case err == nil:
		case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
			stopped = cmp.Or(parent.Err(), err)
		default:
			return err
		}
	}
	return stopped
}
