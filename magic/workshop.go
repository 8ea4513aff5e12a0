package magic

import (
	"math/bits"
	"slices"

	"github.com/framchess/fram/magic/internal/pack"
	"github.com/framchess/fram/magic/internal/scan"
)

// workshop is one thread's lookups to pack. As a pack.Tailor it searches for more multipliers while
// the table is being packed, and adds their shapes to the items.
type workshop struct {
	items   []pack.Item
	origins [][]origin
	shapes  map[origin]int // of each multiplier
	testers map[*pool]*scan.Tester
	random  *scan.Random
	words   []uint64
}

func newWorkshop(items []pack.Item, origins [][]origin, r *scan.Random) *workshop {
	w := &workshop{
		items:   slices.Clone(items),
		origins: slices.Clone(origins),
		shapes:  map[origin]int{},
		testers: map[*pool]*scan.Tester{},
		random:  r,
	}
	for i := range items { // so that appending leaves the other threads' alone
		w.items[i].Shapes = slices.Clip(items[i].Shapes)
		w.origins[i] = slices.Clip(origins[i])
	}
	return w
}

func (w *workshop) valid(o origin) bool {
	if w.testers[o.pool] == nil {
		w.testers[o.pool] = scan.NewTester(o.pool.set)
	}
	return w.testers[o.pool].Valid(o.multiplier)
}

// add returns the number of a valid multiplier's shape.
func (w *workshop) add(item int, o origin) int {
	if shape, known := w.shapes[o]; known {
		return shape
	}
	w.shapes[o] = len(w.origins[item])
	w.origins[item] = append(w.origins[item], o)
	w.items[item].Shapes = append(w.items[item].Shapes, o.pool.set.Footprint(o.multiplier, nil))
	return w.shapes[o]
}

// Forget drops the shapes from first on, but for one.
func (w *workshop) Forget(item, first, keep int) int {
	kept := w.origins[item][keep]
	for _, o := range w.origins[item][first:] {
		delete(w.shapes, o)
	}
	w.origins[item] = w.origins[item][:first]
	w.items[item].Shapes = w.items[item].Shapes[:first]
	return w.add(item, kept)
}

// Mirror negates the multiplier, which reverses the order of the slots.
func (w *workshop) Mirror(item, shape int) (image int, exact bool) {
	o := w.origins[item][shape]
	o.multiplier = -o.multiplier
	image, known := w.shapes[o]
	if known && pack.Mirrors(&w.items[item].Shapes[shape], &w.items[item].Shapes[image]) {
		return image, true
	}
	if known || !w.valid(o) {
		return shape, false
	}
	// A product at the very edge of a slot, as a white empty board's is, spoils the image.
	if footprint := o.pool.set.Footprint(o.multiplier, nil); !pack.Mirrors(&w.items[item].Shapes[shape], &footprint) {
		return shape, false
	}
	return w.add(item, o), true
}

// Alter anneals a shape's multiplier through valid ones, for about as long as so many shapes take to judge.
func (w *workshop) Alter(item, shape, work int, cost func(shape *pack.Shape, most int) int) int {
	r := w.random
	now := w.origins[item][shape]
	nowCost := cost(&w.items[item].Shapes[shape], pack.NoLimit)
	best, bestCost := now, nowCost
	guide := newWalker(&intake{pool: now.pool}, nil, r)
	const triesPerShape = 64
	heat := 128 << r.Below(6)
	for left := work * triesPerShape; left > 0; left-- {
		next := origin{now.pool, r.Mutate(now.multiplier)}
		// Most valid changes change nothing much; take one in sixteen of them.
		if guide.alike(now.multiplier, next.multiplier) && r.Below(16) != 0 || !w.valid(next) {
			continue
		}
		left -= triesPerShape
		footprint := now.pool.set.Footprint(next.multiplier, w.words)
		w.words = footprint.Words
		most := nowCost + heat*bits.TrailingZeros64(r.Next())
		nextCost := cost(&footprint, most)
		if nextCost > most {
			continue
		}
		now, nowCost = next, nextCost
		if nowCost <= bestCost {
			best, bestCost = now, nowCost
		}
	}
	if best == w.origins[item][shape] {
		return shape
	}
	return w.add(item, best)
}

// layout returns a table as a layout to go on from, unless it has a shift that the problem forbids.
func (w *workshop) layout(t *Table, problem Sliders, lookups [][]*pool) (places []pack.Place) {
	for item, pools := range lookups {
		first := pools[0].lookup
		l := t.Lookups[slices.IndexFunc(t.Lookups, func(l Lookup) bool { return l.Square == first.Square && l.Line == first.Line })]
		p := poolOf(l, problem, pools)
		if p == nil {
			return nil
		}
		shape := w.add(item, origin{p, uint64(l.Multiplier)})
		places = append(places, pack.Place{Shape: shape, At: l.Offset + w.items[item].Shapes[shape].First})
	}
	return places
}

// poolOf returns the pool for a lookup's shift and fold. A variable shift allows any, so it may be new.
func poolOf(l Lookup, problem Sliders, pools []*pool) *pool {
	l.Multiplier, l.Offset = 0, 0
	if i := slices.IndexFunc(pools, func(p *pool) bool { return p.lookup == l }); i >= 0 {
		return pools[i]
	}
	if !problem.VariableShift {
		return nil
	}
	return newPool(problem, l, problem.Scheme.set(problem.board(), l))
}
