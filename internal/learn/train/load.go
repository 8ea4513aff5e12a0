package train

import (
	"context"
	"fmt"
	"slices"

	"github.com/framchess/fram/internal/learn/games"
)

// groupPlies is how much of a file is read before the threads replay it.
const groupPlies = 1 << 18

// loader turns games into samples, a group at a time.
type loader struct {
	*dataset
	samples []Sample
	group   []replay
	plies   int // in the group
}

// replay is a game on its way to becoming samples.
type replay struct {
	game    games.Game
	number  int
	samples []Sample
	err     error
}

// load appends the samples of the chosen games, in the order of the files.
func (d *dataset) load(ctx context.Context, samples []Sample, choose func(key uint64) bool) ([]Sample, error) {
	l := &loader{dataset: d, samples: samples}
	for _, file := range d.files {
		err := l.read(ctx, file, choose)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, err
		}
	}
	return l.samples, nil
}

func (l *loader) read(ctx context.Context, file string, choose func(key uint64) bool) error {
	var failed error
	number := 0
	err := games.ReadFile(file, func(g *games.Game) error {
		number++
		if choose(gameKey(g)) {
			l.add(g, number)
		}
		if l.plies >= groupPlies {
			failed = l.flush(file)
		}
		if failed != nil {
			return failed
		}
		return ctx.Err()
	})
	if failed != nil {
		return failed // it names its own game, which is not the last one read
	}
	if err != nil {
		return err
	}
	return l.flush(file)
}

// add reuses the memory of earlier groups, which keeps the heap, mostly the pool, from doubling.
func (l *loader) add(g *games.Game, number int) {
	l.group = slices.Grow(l.group, 1)[:len(l.group)+1]
	r := &l.group[len(l.group)-1]
	r.number = number
	r.game = games.Game{
		Start:  g.Start,
		Result: g.Result,
		Moves:  append(r.game.Moves[:0], g.Moves...),
		Scores: append(r.game.Scores[:0], g.Scores...),
	}
	l.plies += len(g.Moves) + 1
}

func (l *loader) flush(file string) error {
	parallel(l.threads, len(l.group), func(i int) {
		r := &l.group[i]
		r.samples, r.err = AppendSamples(r.samples[:0], &r.game, l.lookAhead)
		if r.err == nil && l.teacher != nil {
			r.err = l.teacher.relabel(r.samples)
		}
	})
	for i := range l.group {
		r := &l.group[i]
		if r.err != nil {
			return fmt.Errorf("%s: game %d: %w", file, r.number, r.err)
		}
		l.samples = append(l.samples, r.samples...)
	}
	l.group = l.group[:0]
	l.plies = 0
	return nil
}
