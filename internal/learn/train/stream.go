package train

import (
	"context"
	"errors"

	"github.com/framchess/fram/internal/sys/memory"
)

// Cursor is a place in the endless stream of samples. It is all that a checkpoint needs to find it again.
type Cursor struct {
	Round  int64 `json:"Round"`  // how often the pool has been used up
	Offset int   `json:"Offset"` // samples taken from it since
}

// stream yields every training sample once an epoch, in a new order each time. A set that is too large for
// the pool has its games dealt at random into several parts, afresh each epoch, so every part draws on
// every file. The pool holds one part at a time.
type stream struct {
	data   *dataset
	recipe *Recipe
	parts  int64
	pool   []Sample
	loaded bool
	Cursor
}

func newStream(data *dataset, recipe *Recipe, at Cursor) *stream {
	// The filter leaves room for a part that is dealt more than its share.
	parts := max(divideUp(data.Positions, recipe.PoolBytes/sampleBytes), 1)
	room := min(data.Positions, recipe.PoolBytes/sampleBytes)
	return &stream{data: data, recipe: recipe, parts: parts, pool: memory.Make[Sample](int(room))[:0], Cursor: at}
}

// next fills batch.
func (s *stream) next(ctx context.Context, batch []Sample) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	for len(batch) > 0 {
		if err := s.replenish(ctx); err != nil {
			return err
		}
		drawn := batch[:min(len(batch), len(s.pool)-s.Offset)]
		s.draw(drawn)
		s.Offset += len(drawn)
		kept := thin(drawn, s.recipe.PhaseTilt, mix(s.recipe.Seed^uint64(s.Round)))
		batch = batch[kept:]
	}
	return nil
}

// replenish moves on to a round that has samples left.
func (s *stream) replenish(ctx context.Context) error {
	// Twice the parts span a whole epoch, wherever they start.
	for range 2*s.parts + 1 {
		if !s.loaded {
			if err := s.load(ctx); err != nil {
				return err
			}
		}
		if s.Offset < len(s.pool) {
			return nil
		}
		s.Cursor = Cursor{Round: s.Round + 1}
		s.loaded = s.parts == 1
	}
	return errors.New("no position in these games can be learnt from")
}

func (s *stream) load(ctx context.Context) (err error) {
	deal := mix(mix(s.recipe.Seed) ^ uint64(s.Round/s.parts))
	part := uint64(s.Round % s.parts)
	s.pool, err = s.data.load(ctx, s.pool[:0], func(key uint64) bool {
		return mix(key^deal)%uint64(s.parts) == part && !s.data.heldOut(key, s.recipe.Validation)
	})
	s.loaded = err == nil
	return err
}

func (s *stream) draw(batch []Sample) {
	const taskSamples = 1024
	order := newPermutation(len(s.pool), mix(s.recipe.Seed)+uint64(s.Round))
	parallel(s.data.threads, divideUp(len(batch), taskSamples), func(task int) {
		first := task * taskSamples
		part := batch[first:min(first+taskSamples, len(batch))]
		// With the addresses worked out first, the cache misses overlap.
		var places [taskSamples]int
		for i := range part {
			places[i] = order.at(s.Offset + first + i)
		}
		for i := range part {
			part[i] = s.pool[places[i]]
		}
	})
}
