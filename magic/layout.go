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
	pool       *pool
	multiplier uint64
}

// itemsOf returns each lookup's candidates as shapes to pack, best first.
func itemsOf(lookups [][]*pool) (items []pack.Item, origins [][]origin) {
	for _, pools := range lookups {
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
func ranked(pools []*pool) (origins []origin) {
	type scored struct {
		origin
		score int
	}
	var all []scored
	// Wide pools score in different ways, so they take turns.
	for rank := range pools[0].capacity {
		for _, p := range pools {
			if rank < len(p.candidates) {
				all = append(all, scored{origin{p, p.candidates[rank].multiplier}, p.candidates[rank].score})
			}
		}
	}
	if pools[0].set.Narrow() {
		slices.SortStableFunc(all, func(a, b scored) int { return a.score - b.score })
		all = all[:min(len(all), pools[0].capacity)]
	}
	for _, c := range all {
		origins = append(origins, c.origin)
	}
	return origins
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
	packed [][]*pool // the lookups that need entries of their own
	began  time.Time
	passes int // zero if only the time limits them

	mu         sync.Mutex
	bestThread int // ties go to the store, then to the lowest thread, so that the result repeats
}

// finish runs stage two. Each thread improves a packing of its own.
func (s *search) finish(ctx context.Context) (*Table, error) {
	p := &packing{search: s, passes: s.Passes, bestThread: -1}
	if s.Time == 0 {
		p.passes = cmp.Or(p.passes, 100)
	}
	p.packed = s.withoutRiders()
	p.began = time.Now()
	items, origins := itemsOf(p.packed)
	newPacker := pack.New(items, s.PostMask)
	refits, start := s.refits(items), s.best
	// Even an interrupted search makes one pass, to have a table to show.
	err := parallel(context.WithoutCancel(ctx), s.Threads, uint64(s.Threads), func(i uint64) error {
		thread := int(i)
		seed := s.random(-1, thread).Next()
		w := newWorkshop(items, origins, s.random(-2, thread))
		if refits == 0 {
			return p.run(ctx, newPacker(seed), w, thread)
		}
		var places []pack.Place
		if start != nil {
			places = w.layout(start, s.problem, p.packed)
		}
		return p.run(ctx, pack.NewRefitter(w.items, places, w, refits, seed), w, thread)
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

// refits returns how many each pass makes. Narrow shapes need none: the pools hold nearly all.
func (s *search) refits(items []pack.Item) int {
	switch {
	case s.PostMask || !slices.ContainsFunc(items, pack.Item.Wide):
		return 0
	case s.Refits == 0 && s.Time > 0:
		return 50
	}
	return s.Refits
}

// done returns the fraction of stage two that is over after a pass.
func (p *packing) done(pass int) (done float64) {
	if p.Time > 0 {
		done = float64(time.Since(p.began)) / float64(max(1, p.Time-p.began.Sub(p.start)))
	}
	if p.passes > 0 {
		done = max(done, float64(pass)/float64(p.passes))
	}
	return min(done, 1)
}

// run makes one thread's passes. Quick ones teach the packer; thorough ones use what it has learnt.
func (p *packing) run(ctx context.Context, packer pack.Packer, w *workshop, thread int) error {
	var quick time.Duration
	for pass := 1; ; pass++ {
		// End on a thorough pass, started early enough to finish in time.
		thoroughEnd := time.Since(p.start) + time.Duration(packer.Cost())*quick
		last := pass == p.passes || p.Time > 0 && thoroughEnd > p.Time
		due := last && p.spent(p.start) < 1 || pass >= 60 && pass%20 == 0
		thorough := due && pass > 1 && ctx.Err() == nil

		if refitter, ok := packer.(*pack.Refitter); ok {
			refitter.Heat = 1 - p.done(pass)
		}
		began := time.Now()
		layout := packer.Pass(thorough)
		if !thorough {
			quick = time.Since(began)
		}
		if err := p.record(layout, w, thread, pass); err != nil {
			return err
		}
		if last || ctx.Err() != nil {
			return nil
		}
	}
}

// record keeps a layout if it is the best so far.
func (p *packing) record(layout pack.Layout, w *workshop, thread, pass int) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.best == nil || layout.Size < p.best.Entries || layout.Size == p.best.Entries && thread < p.bestThread {
		p.best = p.table(layout, w)
		p.bestThread = thread
	}
	done := p.spent(p.start)
	if p.passes > 0 {
		done = max(done, findShare+(1-findShare)*float64(pass)/float64(p.passes))
	}
	p.Progress(min(done, 1), fmt.Sprintf("pass %d: %d entries", pass, p.best.Entries))
	return p.saveIfDue()
}

func (p *packing) table(layout pack.Layout, w *workshop) *Table {
	t := &Table{Version: sliderVersion, Scheme: p.problem.Scheme, Entries: layout.Size, PostMask: p.PostMask}
	if p.problem.Files != 8 || p.problem.Ranks != 8 {
		t.Files, t.Ranks = p.problem.Files, p.problem.Ranks
	}
	for i, place := range layout.Places {
		o := w.origins[i][place.Shape]
		l := o.pool.lookup
		l.Multiplier = Hex(o.multiplier)
		l.Offset = place.At - w.items[i].Shapes[place.Shape].First
		t.Lookups = append(t.Lookups, l)
	}
	p.addRiders(t)
	return t
}
