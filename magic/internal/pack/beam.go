package pack

import (
	"math"
	"math/bits"
	"slices"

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
			k, ok := where[[2]int{prefix, shape.Slots}]
			if !ok {
				k = len(x[prefix])
				where[[2]int{prefix, shape.Slots}], x[prefix] = k, append(x[prefix], group{item: uint8(i), count: uint8(shape.Slots)})
			}
			g := &x[prefix][k]
			g.slots, g.shapes = append(g.slots, shape.Words[0]), append(g.shapes, int32(j))
		}
	}
	return x
}

// state is a table filled from the left.
type state struct {
	hole   int    // the first free slot
	window uint64 // the slots in use from there on
	banked int    // the prices of what is placed, less the slots used or skipped
	score  int    // banked, less the open holes
	count  int    // of the items placed
	placed [maxBeamItems / 64]uint64
	parent *state
	item   int
	place  Place
}

// beam packs shapes of up to 64 slots. It fills the table from the left, always at the first
// hole, keeping the best few partial tables for each position of that hole.
// Each item has a price, earned when it is placed;
// items that are left to the end become dearer, so the next pass takes them when they fit.
type beam struct {
	items  []Item
	index  *index
	prices []int
	passes int
	random scan.Random
}

func newBeam(items []Item, x *index, seed uint64) *beam {
	b := &beam{items: items, index: x, random: scan.Random(seed)}
	for i := range items {
		b.prices = append(b.prices, items[i].FewestSlots()*unit*112/100+b.random.Below(unit/16))
	}
	return b
}

func (b *beam) Cost() int { return 40 }

func (b *beam) Pass(thorough bool) Layout {
	f := &front{width: quickWidth, margin: quickMargin}
	if thorough {
		f = &front{width: wideWidth, margin: wideMargin}
	}
	f.offer(state{})
	for hole := 0; f.done == nil || hole < f.done.size(); hole++ {
		states := f.ring[hole%len(f.ring)]
		if len(states) == 0 && f.done != nil && f.best() == math.MinInt {
			break
		}
		for i := range states {
			if f.floor = max(f.best(), math.MinInt/2) - f.margin; states[i].score < f.floor {
				break
			}
			f.ring[hole%len(f.ring)] = states[i+1:]
			f.floor = max(f.best(), math.MinInt/2) - f.margin
			b.expand(&states[i], f)
		}
		f.ring[hole%len(f.ring)] = nil
	}
	layout := Layout{Size: f.done.size(), Places: make([]Place, len(b.items))}
	b.passes++
	step := priceStep * 20 / (20 + min(b.passes, 200))
	for s := f.done; s.parent != nil; s = s.parent {
		if s.item >= 0 {
			layout.Places[s.item] = s.place
			b.prices[s.item] += step * (2*s.place.At - layout.Size) / layout.Size * (8 + b.items[s.item].Shapes[0].Slots) / 24
		}
	}
	return layout
}

func (s *state) size() int { return s.hole + bits.Len64(s.window) }

// expand offers every way to fill the first hole, and that of giving it up.
func (b *beam) expand(s *state, f *front) {
	// Near the end few shapes remain to fill the open holes.
	holeCost := openHoleCost + (unit-openHoleCost)/(len(b.items)-s.count)
	offer := func(filled uint64, banked, item int, shape int32) bool {
		score := banked - holeCost*(bits.Len64(filled)-bits.OnesCount64(filled))
		if score < f.floor {
			return false
		}
		run := bits.TrailingZeros64(^filled)
		child := state{s.hole + run, filled >> run, banked, score, s.count, s.placed, s, item, Place{int(shape), s.hole}}
		if item >= 0 {
			child.placed[item/64] |= 1 << (item % 64)
			child.count++
		}
		if child.count < len(b.items) {
			f.floor = max(f.floor, score-f.margin)
			return f.offer(child)
		}
		if f.done == nil || child.size() < f.done.size() {
			done := child
			f.done = &done
		}
		return true
	}
	if s.window != 0 {
		offer(s.window|1, s.banked-unit, -1, 0)
	}
	if s.count == len(b.items)-1 {
		f.floor = math.MinInt // a finished table is judged by its size
	}
	free := ^s.window >> 1 % (1 << prefixBits)
	open := bits.Len64(s.window) - bits.OnesCount64(s.window)
	for prefix := free; ; prefix = (prefix - 1) & free {
		for i := range b.index[prefix] {
			g := &b.index[prefix][i]
			gained := s.banked + b.prices[g.item] - int(g.count)*unit
			if gained-holeCost*max(0, open-int(g.count)) < f.floor || s.placed[g.item/64]>>(g.item%64)&1 != 0 {
				continue
			}
			for j, slots := range g.slots {
				// The shapes come shortest first, so after one that is refused the rest leave more holes.
				if slots&s.window == 0 && !offer(s.window|slots, gained, int(g.item), g.shapes[j]) {
					break
				}
			}
		}
		if prefix == 0 {
			return
		}
	}
}

// front holds the states that wait to be expanded: the best few for each position of the first
// hole, and only those within a margin of the best of all.
type front struct {
	ring                 [65][]state // each best first
	width, margin, floor int
	done                 *state // the shortest complete table
}

func (f *front) best() int {
	best := math.MinInt
	for _, states := range &f.ring {
		if len(states) > 0 {
			best = max(best, states[0].score)
		}
	}
	return best
}

// offer reports whether s is good enough for its position.
func (f *front) offer(s state) bool {
	states := f.ring[s.hole%len(f.ring)]
	if len(states) == f.width && states[f.width-1].score >= s.score {
		return false
	}
	for i := range states {
		if t := &states[i]; t.window == s.window && t.placed == s.placed {
			if t.score >= s.score {
				return true
			}
			states = slices.Delete(states, i, i+1)
			break
		}
	}
	states = states[:min(len(states), f.width-1)]
	at := len(states)
	for at > 0 && states[at-1].score < s.score {
		at--
	}
	f.ring[s.hole%len(f.ring)] = slices.Insert(states, at, s)
	return true
}
