package pack

import (
	"math"
	"math/bits"

	"github.com/framchess/fram/magic/internal/scan"
)

const (
	maxBeamItems = 256
	unit         = 1024 // scores count in this fraction of a slot, so every machine rounds alike
	quickWidth   = 2
	wideWidth    = 24
	quickMargin  = unit
	wideMargin   = unit * 13 / 6
	openHoleCost = 60   // of a hole that a later shape may still fill
	priceStep    = 1500 // at first; it shrinks with each pass
	patience     = 16   // the most shapes of one group that are offered for one hole
)

// beam packs shapes of up to 64 slots. It fills the table from the left, always at the first
// hole, keeping the best few partial tables for each position of that hole.
// Partial tables that hold different items are compared by giving each item a price, earned when
// it is placed.
type beam struct {
	*pairing
	groups   [][]group // of each item
	worths   []int
	premiums []int // what the passes have added to the worths
	prices   []int // in this pass
	passes   int
	random   scan.Random
}

func newBeam(paired *pairing, groups [][]group, seed uint64) *beam {
	b := &beam{pairing: paired, groups: groups, random: scan.Random(seed)}
	// An item is first worth a little more than its sparest shape. The noise sets the threads apart.
	for _, item := range b.items {
		b.worths = append(b.worths, item.fewestSlots()*unit*112/100+b.random.Below(unit/16))
	}
	b.premiums = make([]int, len(b.items))
	b.prices = make([]int, len(b.items))
	return b
}

func (b *beam) Cost() int { return 45 }

func (b *beam) Pass(thorough bool) Layout {
	f, trust := &front{width: quickWidth, margin: quickMargin}, 16
	if thorough { // it finds room for awkward items more easily than the passes that set their premiums
		f, trust = &front{width: wideWidth, margin: wideMargin}, 13
	}
	for i := range b.prices {
		b.prices[i] = b.worths[i] + b.premiums[i]*trust/16
	}
	done := b.search(f)
	layout := Layout{Size: done.size(), Places: make([]Place, len(b.items))}
	for s := done; s.parent != nil; s = s.parent {
		if s.item != noItem {
			layout.Places[s.item] = s.place
		}
	}
	b.reprice(layout)
	return b.part(layout)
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
		b.premiums[item] += lateness * (8 + b.items[item].Shapes[0].Slots) / 24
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
	taken := make([]uint8, 0, 64)
	for rest := s.window; rest != 0; rest &= rest - 1 {
		taken = append(taken, uint8(bits.TrailingZeros64(rest)))
	}
	open := holes(s.window)
	for item, groups := range b.groups {
		if s.has(item) {
			continue
		}
		for i := range groups {
			g := &groups[i]
			// Skip a group that would fall short even if each of its slots filled a hole.
			gained := s.banked + b.prices[item] - g.count*unit
			if gained-holeCost*max(0, open-g.count) < f.floor {
				continue
			}
			// The shapes come shortest first, so after a few that are refused the rest leave more holes.
			left := patience
			for j := range g.fitting(taken) {
				accepted := offer(s.window|g.slots[j], gained, item, g.shapes[j])
				if accepted {
					left--
				} else {
					left -= patience / 4
				}
				if left <= 0 {
					break
				}
			}
		}
	}
}
