package pack

import (
	"math"
	"math/bits"

	"github.com/framchess/fram/magic/internal/scan"
)

const (
	maxBeamItems = 256
	prefixBits   = 5
	unit         = 1024 // scores count in this fraction of a slot, so every machine rounds alike
	quickWidth   = 2
	wideWidth    = 32
	quickMargin  = unit
	wideMargin   = unit * 5 / 2
	openHoleCost = 60   // of a hole that a later shape may still fill
	priceStep    = 1500 // at first; it shrinks with each pass
)

// group is those shapes of one item that start alike and use equally many slots.
type group struct {
	item, count uint8
	slots       []uint64
	shapes      []int32
}

// index lists the groups by the slots just after their first, so that a search for what fits a
// crowded window reads few of them.
type index [1 << prefixBits][]group

func newIndex(items []Item) *index {
	x := new(index)
	for i, item := range items {
		where := map[[2]int]int{}
		for j, shape := range item.Shapes {
			prefix := int(shape.Words[0] >> 1 % (1 << prefixBits))
			kind := [2]int{prefix, shape.Slots}
			k, ok := where[kind]
			if !ok {
				k = len(x[prefix])
				where[kind] = k
				x[prefix] = append(x[prefix], group{item: uint8(i), count: uint8(shape.Slots)})
			}
			g := &x[prefix][k]
			g.slots = append(g.slots, shape.Words[0])
			g.shapes = append(g.shapes, int32(j))
		}
	}
	return x
}

// beam packs shapes of up to 64 slots. It fills the table from the left, always at the first
// hole, keeping the best few partial tables for each position of that hole.
// Partial tables that hold different items are compared by giving each item a price, earned when
// it is placed.
type beam struct {
	items  []Item
	index  *index
	prices []int
	passes int
	random scan.Random
}

func newBeam(items []Item, x *index, seed uint64) *beam {
	b := &beam{items: items, index: x, random: scan.Random(seed)}
	// An item is first worth a little more than its sparest shape. The noise sets the threads apart.
	for _, item := range items {
		b.prices = append(b.prices, item.fewestSlots()*unit*112/100+b.random.Below(unit/16))
	}
	return b
}

func (b *beam) Cost() int { return 40 }

func (b *beam) Pass(thorough bool) Layout {
	f := &front{width: quickWidth, margin: quickMargin}
	if thorough {
		f = &front{width: wideWidth, margin: wideMargin}
	}
	done := b.search(f)
	layout := Layout{Size: done.size(), Places: make([]Place, len(b.items))}
	for s := done; s.parent != nil; s = s.parent {
		if s.item != noItem {
			layout.Places[s.item] = s.place
		}
	}
	b.reprice(layout)
	return layout
}

// search returns the shortest complete table that it finds.
func (b *beam) search(f *front) *state {
	f.offer(state{})
	// Each step moves the first hole to the right, so one sweep meets every state.
	for hole := 0; f.done == nil || hole < f.done.size(); hole++ {
		states := *f.at(hole)
		if len(states) == 0 && f.done != nil && f.best() == math.MinInt {
			break
		}
		for i := range states {
			f.resetFloor()
			if states[i].score < f.floor {
				break
			}
			// A state must not set the floor for its own children, or none might be left.
			*f.at(hole) = states[i+1:]
			f.resetFloor()
			b.expand(&states[i], f)
		}
		*f.at(hole) = nil
	}
	return f.done
}

// reprice makes the items that were left to the end dearer, and the early ones cheaper, so that the
// next pass takes an awkward item whenever it fits.
func (b *beam) reprice(layout Layout) {
	b.passes++
	step := priceStep * 20 / (20 + min(b.passes, 200))
	for item, place := range layout.Places {
		lateness := step * (2*place.At - layout.Size) / layout.Size
		b.prices[item] += lateness * (8 + b.items[item].Shapes[0].Slots) / 24
	}
}

// expand offers every way to fill the first hole, and that of giving it up.
func (b *beam) expand(s *state, f *front) {
	// Near the end few shapes remain to fill the open holes.
	holeCost := openHoleCost + (unit-openHoleCost)/(len(b.items)-s.count)
	offer := func(filled uint64, banked, item int, shape int32) bool {
		score := banked - holeCost*holes(filled)
		if score < f.floor {
			return false
		}
		run := bits.TrailingZeros64(^filled)
		child := state{
			hole: s.hole + run, window: filled >> run,
			banked: banked, score: score,
			count: s.count, placed: s.placed,
			parent: s, item: item, place: Place{int(shape), s.hole},
		}
		if item != noItem {
			child.placed[item/64] |= 1 << (item % 64)
			child.count++
		}
		if child.count < len(b.items) {
			f.floor = max(f.floor, score-f.margin)
			return f.offer(child)
		}
		if f.done == nil || child.size() < f.done.size() {
			done := child // a copy, so that only this one goes to the heap
			f.done = &done
		}
		return true
	}

	// Giving the hole up costs a slot, but a shape may fit at the next one.
	if s.window != 0 {
		offer(s.window|1, s.banked-unit, noItem, 0)
	}
	// A finished table is judged by its size, not by its score.
	if s.count == len(b.items)-1 {
		f.floor = math.MinInt
	}
	// Only a shape whose first slots are a subset of the free ones can fit.
	free := ^s.window >> 1 % (1 << prefixBits)
	open := holes(s.window)
	for prefix := free; ; prefix = (prefix - 1) & free {
		for i := range b.index[prefix] {
			g := &b.index[prefix][i]
			// Skip a group that would fall short even if each of its slots filled a hole.
			gained := s.banked + b.prices[g.item] - int(g.count)*unit
			if gained-holeCost*max(0, open-int(g.count)) < f.floor || s.has(g.item) {
				continue
			}
			for j, slots := range g.slots {
				if slots&s.window != 0 {
					continue
				}
				// The shapes come shortest first, so after one that is refused the rest leave more holes.
				accepted := offer(s.window|slots, gained, int(g.item), g.shapes[j])
				if !accepted {
					break
				}
			}
		}
		if prefix == 0 {
			return
		}
	}
}
