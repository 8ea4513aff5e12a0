package magic

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/framchess/fram/magic/internal/pack"
)

// origin is where a shape came from.
type origin struct {
	pool *pool
	*candidate
}

// items returns each lookup's candidates as shapes to pack, best first.
func (s *search) items() (items []pack.Item, origins [][]origin) {
	for _, pools := range s.lookups {
		var all []origin
		for rank := range pools[0].capacity {
			for _, p := range pools {
				if rank < len(p.candidates) {
					all = append(all, origin{p, &p.candidates[rank]})
				}
			}
		}
		if pools[0].set.Narrow() { // only these pools all score alike
			slices.SortStableFunc(all, func(a, b origin) int { return a.score - b.score })
			all = all[:min(len(all), pools[0].capacity)]
		}
		l := pools[0].lookup
		item := pack.Item{Mask: s.problem.board().rays(l.Square, l.Line).attacks(0), Shapes: make([]pack.Shape, len(all))}
		for i, o := range all {
			item.Shapes[i] = o.pool.set.Footprint(o.multiplier, nil)
		}
		item.Values = func(shape int) (values []uint64) {
			set, bySlot := all[shape].pool.set, map[int]uint64{}
			for i, key := range set.Keys {
				bySlot[set.Slot(key, all[shape].multiplier)] = set.Values[set.Classes[i]]
			}
			for _, slot := range slices.Sorted(maps.Keys(bySlot)) {
				values = append(values, bySlot[slot])
			}
			return values
		}
		items, origins = append(items, item), append(origins, all)
	}
	return items, origins
}

// finish is stage two. Each thread improves a packing of its own.
func (s *search) finish(ctx context.Context) (*Table, error) {
	items, origins := s.items()
	newPacker := pack.New(items, s.PostMask)
	passes := s.Passes
	if s.Time == 0 {
		passes = cmp.Or(passes, 100)
	}
	var mu sync.Mutex
	bestThread := -1 // ties go to the store, then to the lowest thread, so that the result repeats
	err := parallel(context.WithoutCancel(ctx), s.Threads, uint64(s.Threads), func(thread uint64) error {
		packer := newPacker(s.random(-1, int(thread)).Next())
		var quick time.Duration
		for pass, last := 1, false; !last; pass++ {
			// End on a thorough pass, started early enough to finish in time.
			last = pass == passes || s.Time > 0 && time.Since(s.start)+time.Duration(packer.Cost())*quick > s.Time
			began := time.Now()
			thorough := pass > 1 && (last && s.spent() < 1 || pass >= 60 && pass%20 == 0) && ctx.Err() == nil
			layout := packer.Pass(thorough)
			if last = last || ctx.Err() != nil; !thorough {
				quick = time.Since(began)
			}
			mu.Lock()
			if s.best == nil || layout.Size < s.best.Entries || layout.Size == s.best.Entries && int(thread) < bestThread {
				s.best, bestThread = s.table(layout, items, origins), int(thread)
			}
			done := s.spent()
			if passes > 0 {
				done = max(done, findShare+(1-findShare)*float64(pass)/float64(passes))
			}
			s.Progress(min(done, 1), fmt.Sprintf("pass %d: %d entries", pass, s.best.Entries))
			err := s.saveIfDue()
			mu.Unlock()
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err := cmp.Or(err, s.save()); err != nil {
		return nil, err
	}
	if err := s.best.Verify(); err != nil {
		return nil, fmt.Errorf("the search made a wrong table, which is a bug: %w", err)
	}
	return s.best, nil
}

func (s *search) table(layout pack.Layout, items []pack.Item, origins [][]origin) *Table {
	t := &Table{Version: tableVersion, Scheme: s.problem.Scheme, Entries: layout.Size, PostMask: s.PostMask}
	if s.problem.Files != 8 || s.problem.Ranks != 8 {
		t.Files, t.Ranks = s.problem.Files, s.problem.Ranks
	}
	for i, place := range layout.Places {
		o := origins[i][place.Shape]
		l := o.pool.lookup
		l.Multiplier, l.Offset = Hex(o.multiplier), place.At-items[i].Shapes[place.Shape].First
		t.Lookups = append(t.Lookups, l)
	}
	return t
}
