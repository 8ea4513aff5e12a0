package train

import (
	"context"
	"errors"
	"math/bits"

	"github.com/framchess/fram/internal/sys/memory"
)

// Cursor is a place in the endless stream of samples. It is all that a checkpoint needs to find it again.
type Cursor struct {
	Round  int64 // how often the pool has been used up
	Offset int   // samples taken from it since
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
	err := ctx.Err()
	for empty := int64(0); len(batch) > 0; {
		if !s.loaded && err == nil {
			err = s.load(ctx)
		}
		if len(s.pool) > 0 {
			empty = 0
		} else if empty++; empty >= 2*s.parts && err == nil {
			err = errors.New("no position in these games can be learnt from")
		}
		if err != nil {
			return err
		}
		if s.Offset >= len(s.pool) {
			s.Cursor, s.loaded = Cursor{Round: s.Round + 1}, s.parts == 1
			continue
		}
		count := min(len(batch), len(s.pool)-s.Offset)
		s.draw(batch[:count])
		batch, s.Offset = batch[count:], s.Offset+count
	}
	return nil
}

func (s *stream) load(ctx context.Context) (err error) {
	deal, part := mix(mix(s.recipe.Seed)^uint64(s.Round/s.parts)), uint64(s.Round%s.parts)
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

// permutation is a pseudo-random order of 0 to size-1 that takes no memory and can start anywhere.
type permutation struct {
	size, mask uint64
	shift      uint
	keys       [4]uint64
}

func newPermutation(size int, seed uint64) *permutation {
	width := uint(bits.Len(uint(size - 1)))
	p := &permutation{size: uint64(size), mask: 1<<width - 1, shift: width/2 + 1}
	for i := range p.keys {
		seed = mix(seed)
		p.keys[i] = seed
	}
	return p
}

// at scrambles i by steps that can each be undone, again and again until it falls inside the range.
func (p *permutation) at(i int) int {
	for x := uint64(i); ; {
		for _, key := range &p.keys {
			x = (x*(key|1) + key>>32) & p.mask
			x ^= x >> (p.shift & 63)
		}
		if x < p.size {
			return int(x)
		}
	}
}
