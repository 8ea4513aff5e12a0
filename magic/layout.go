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
		all := ranked(pools)
		item := pack.Item{Mask: pools[0].rays.attacks(0)}
		for _, o := range all {
			item.Shapes = append(item.Shapes, o.pool.set.Footprint(o.multiplier, nil))
		}
		item.Values = func(shape int) []uint64 { return all[shape].values() }
		items = append(items, item)
		origins = append(origins, all)
	}
	return items, origins
}

// ranked returns the candidates of a lookup's pools, best first.
func ranked(pools []*pool) (all []origin) {
	// Wide pools score in different ways, so they take turns.
	for rank := range pools[0].capacity {
		for _, p := range pools {
			if rank < len(p.candidates) {
				all = append(all, origin{p, &p.candidates[rank]})
			}
		}
	}
	if pools[0].set.Narrow() {
		slices.SortStableFunc(all, func(a, b origin) int { return a.score - b.score })
		all = all[:min(len(all), pools[0].capacity)]
	}
	return all
}

// values returns the attacks in each slot that the candidate uses, lowest slot first.
func (o origin) values() (values []uint64) {
	set := o.pool.set
	bySlot := map[int]uint64{}
	for i, key := range set.Keys {
		bySlot[set.Slot(key, o.multiplier)] = set.Values[set.Classes[i]]
	}
	for _, slot := range slices.Sorted(maps.Keys(bySlot)) {
		values = append(values, bySlot[slot])
	}
	return values
}

// packing is stage two: it picks a candidate and an offset for each lookup.
type packing struct {
	*search
	items   []pack.Item
	origins [][]origin
	passes  int // zero if only the time limits them

	mu         sync.Mutex
	bestThread int // ties go to the store, then to the lowest thread, so that the result repeats
}

// finish runs stage two. Each thread improves a packing of its own.
func (s *search) finish(ctx context.Context) (*Table, error) {
	p := &packing{search: s, passes: s.Passes, bestThread: -1}
	if s.Time == 0 {
		p.passes = cmp.Or(p.passes, 100)
	}
	p.items, p.origins = s.items()
	newPacker := pack.New(p.items, s.PostMask)
	// Even an interrupted search makes one pass, to have a table to show.
	err := parallel(context.WithoutCancel(ctx), s.Threads, uint64(s.Threads), func(thread uint64) error {
		return p.run(ctx, newPacker(s.random(-1, int(thread)).Next()), int(thread))
	})
	if err != nil {
		return nil, err
	}
	if err := s.save(); err != nil {
		return nil, err
	}
	if err := s.best.Verify(); err != nil {
		return nil, fmt.Errorf("the search made a wrong table, which is a bug: %w", err)
	}
	return s.best, nil
}

// run makes one thread's passes. Quick ones teach the packer; thorough ones use what it has learnt.
func (p *packing) run(ctx context.Context, packer pack.Packer, thread int) error {
	var quick time.Duration
	for pass := 1; ; pass++ {
		// End on a thorough pass, started early enough to finish in time.
		thoroughEnd := time.Since(p.start) + time.Duration(packer.Cost())*quick
		last := pass == p.passes || p.Time > 0 && thoroughEnd > p.Time
		due := last && p.spent(p.start) < 1 || pass >= 60 && pass%20 == 0
		thorough := due && pass > 1 && ctx.Err() == nil

		began := time.Now()
		layout := packer.Pass(thorough)
		if !thorough {
			quick = time.Since(began)
		}
		if err := p.record(layout, thread, pass); err != nil {
			return err
		}
		if last || ctx.Err() != nil {
			return nil
		}
	}
}

// record keeps a layout if it is the best so far.
func (p *packing) record(layout pack.Layout, thread, pass int) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.best == nil || layout.Size < p.best.Entries || layout.Size == p.best.Entries && thread < p.bestThread {
		p.best = p.table(layout)
		p.bestThread = thread
	}
	done := p.spent(p.start)
	if p.passes > 0 {
		done = max(done, findShare+(1-findShare)*float64(pass)/float64(p.passes))
	}
	p.Progress(min(done, 1), fmt.Sprintf("pass %d: %d entries", pass, p.best.Entries))
	return p.saveIfDue()
}

func (p *packing) table(layout pack.Layout) *Table {
	t := &Table{Version: sliderVersion, Scheme: p.problem.Scheme, Entries: layout.Size, PostMask: p.PostMask}
	if p.problem.Files != 8 || p.problem.Ranks != 8 {
		t.Files, t.Ranks = p.problem.Files, p.problem.Ranks
	}
	for i, place := range layout.Places {
		o := p.origins[i][place.Shape]
		l := o.pool.lookup
		l.Multiplier = Hex(o.multiplier)
		l.Offset = place.At - p.items[i].Shapes[place.Shape].First
		t.Lookups = append(t.Lookups, l)
	}
	return t
}
