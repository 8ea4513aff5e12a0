package pack

import (
	"cmp"
	"math/bits"
	"slices"
)

// Tailor makes more shapes. It appends each to the Shapes of its item, and returns its number.
type Tailor interface {
	// Mirror returns the shape back to front, or else the same one.
	Mirror(item, shape int) int
	// Alter returns the cheapest shape that it finds near a given one. Cost may return any number
	// above most for a shape that costs more than that.
	Alter(item, shape, work int, cost func(shape *Shape, most int) int) int
	// Forget drops the shapes from first on, but for one, whose new number it returns.
	Forget(item, first, keep int) int
}

// NoLimit is more than any shape costs.
const NoLimit = 1 << 30

// Refitter is the Packer of wide shapes that searches as it packs. Shapes that were found alone
// seldom fit each other well, so it takes one item at a time out of the chain, and has a shape
// made for the holes that the others leave.
type Refitter struct {
	*chain
	// Heat, from 1 down to 0, says how readily it accepts a longer chain.
	Heat float64

	tailor Tailor
	fresh  bool  // it had no places to start from
	known  []int // how many shapes each item had at first
	refits int   // in each pass
	before board // the chain up to a gap
	after  Shape // the start of the rest
	rest   int   // the whole length of the rest
	trial  board
}

const (
	// A cost counts this much for each entry of length, and 1 for each slot, which another could use.
	lengthCost     = 4
	shapesPerRefit = 64
	widestShape    = 1 << 16 // that a Tailor may make
	alterWork      = 96
	maxMade        = 4096 // shapes of one item, so that a long search does not fill the memory
)

// NewRefitter returns a Refitter that starts from the given places, unless they are nil.
func NewRefitter(items []Item, start []Place, tailor Tailor, refits int, seed uint64) *Refitter {
	c := newChain(items, seed)
	c.room = len(items) * max(c.reach, widestShape)
	c.board = board{words: make([]uint64, (c.room+c.reach)/64+4)}
	if start != nil {
		for i := range c.links {
			c.links[i].shape = start[c.links[i].item].Shape
		}
		slices.SortFunc(c.links, func(a, b link) int {
			return cmp.Or(start[a.item].At-start[b.item].At, a.item-b.item)
		})
	}
	c.lay(c.links)
	c.length = c.board.end
	f := &Refitter{chain: c, tailor: tailor, refits: refits, fresh: start == nil}
	for _, item := range items {
		f.known = append(f.known, len(item.Shapes))
	}
	f.before.words = make([]uint64, len(c.board.words))
	f.trial.words = make([]uint64, len(c.board.words))
	return f
}

// Pass makes one layout.
func (f *Refitter) Pass(thorough bool) Layout {
	for i, l := range f.links {
		if known := f.known[l.item]; len(f.items[l.item].Shapes) > known+maxMade {
			f.links[i].shape = f.tailor.Forget(l.item, known, l.shape)
		}
	}
	// A first chain needs new neighbours more than new shapes.
	for i := 0; f.fresh && f.Heat > 0.5 && i < 2*f.refits; i++ {
		f.repair()
	}
	for range f.refits {
		f.refit()
		for range 8 {
			f.rearrange()
		}
	}
	return f.finish(thorough)
}

// consider keeps a chain unless it is much longer.
func (f *Refitter) consider(links []link) {
	f.board.clear()
	f.lay(links)
	slack := int(f.Heat * float64(f.reach/512*bits.TrailingZeros64(f.random.Next())))
	if f.board.end <= f.length+slack {
		f.links = links
		f.length = f.board.end
	}
}

// rearrange turns a stretch of the chain back to front, or moves a short one, or both. The joints
// within it stay as they are.
func (f *Refitter) rearrange() {
	r := &f.random
	links := slices.Clone(f.links)
	from := r.Below(len(links))
	moves := r.Below(2) == 0
	longest := len(links) - from
	if moves {
		longest = min(longest, 4)
	}
	stretch := links[from:][:1+r.Below(longest)]
	if !moves || r.Below(2) == 0 {
		slices.Reverse(stretch)
		for i, l := range stretch {
			stretch[i].shape = f.mirror(l.item, l.shape)
		}
	}
	if moves {
		stretch = slices.Clone(stretch)
		links = slices.Delete(links, from, from+len(stretch))
		links = slices.Insert(links, r.Below(len(links)+1), stretch...)
	}
	f.consider(links)
}

func (f *Refitter) mirror(item, shape int) int {
	if other := f.tailor.Mirror(item, shape); f.items[item].Shapes[other].Span <= f.reach {
		return other
	}
	return shape
}

// refit takes a link out, and makes its item a shape for the same gap or for another.
func (f *Refitter) refit() {
	r := &f.random
	// A solid shape gains nothing from its neighbours, so most often take one with holes.
	k := r.Below(len(f.links))
	if other := r.Below(len(f.links)); f.holes(f.links[other]) > f.holes(f.links[k]) {
		k = other
	}
	l := f.links[k]
	links := slices.Delete(slices.Clone(f.links), k, k+1)
	f.board.clear()
	f.lay(links)
	if len(links) > 0 && r.Below(2) == 0 {
		k = f.roomyGap(links)
	}
	f.open(links, k)

	// Start from the best of some shapes that are known, either way round.
	least := f.cost(&f.items[l.item].Shapes[l.shape], NoLimit)
	known := f.known[l.item]
	for i := range shapesPerRefit {
		shape := r.Below(known)
		if i%8 == 0 {
			shape = r.Below(len(f.items[l.item].Shapes))
		} else if i%2 == 0 {
			shape = f.mirror(l.item, shape)
		}
		if cost := f.cost(&f.items[l.item].Shapes[shape], least); cost < least {
			l.shape, least = shape, cost
		}
	}
	// Altering is dear, and seldom makes up for a start that is far too long.
	shape := &f.items[l.item].Shapes[l.shape]
	if (least-shape.Slots)/lengthCost > f.length+shape.Slots/8 {
		return
	}
	l.shape = f.tailor.Alter(l.item, l.shape, alterWork, f.cost)
	f.consider(slices.Insert(links, k, l))
}

func (f *Refitter) holes(l link) int {
	shape := &f.items[l.item].Shapes[l.shape]
	return shape.Span - shape.Slots
}

// roomyGap returns the gap after one of the links on the board, most often one with many holes left.
func (f *Refitter) roomyGap(links []link) (gap int) {
	most := -1
	for range 1 + f.random.Below(8) {
		i := f.random.Below(len(links))
		at := f.places[links[i].item].At
		free := 0
		for slot := at; slot+64 <= at+f.items[links[i].item].Shapes[links[i].shape].Span; slot += 64 {
			free += bits.OnesCount64(^f.board.from(slot))
		}
		if free > most {
			gap, most = i+f.random.Below(3), free
		}
	}
	return min(gap, len(links))
}

// open parts the links on the board before the k-th. Those after it then move as one.
func (f *Refitter) open(links []link, k int) {
	f.before.clear()
	f.trial.clear()
	first := f.board.end
	for _, l := range links[k:] {
		first = min(first, f.places[l.item].At)
	}
	for i, l := range links {
		shape := &f.items[l.item].Shapes[l.shape]
		if i < k {
			f.before.put(shape, f.places[l.item].At)
		} else {
			f.trial.put(shape, f.places[l.item].At-first)
		}
	}
	f.rest = f.trial.end
	f.after.Span = min(f.rest, f.reach)
	f.after.Words = append(f.after.Words[:0], f.trial.words[:(f.after.Span+63)/64]...)
}

// cost rates the chain with a shape in the open gap.
func (f *Refitter) cost(shape *Shape, most int) int {
	b := &f.before
	longest := (most - shape.Slots) / lengthCost
	if shape.Span > f.reach {
		return most + 1
	}
	end := b.end
	// From a later place the rest could not reach back far enough to end in time.
	at := b.firstFit(shape, max(0, end-f.reach), min(end, longest-f.rest+f.reach-shape.Span))
	if at < 0 {
		return most + 1
	}
	b.put(shape, at)
	length := b.end
	if f.rest > 0 {
		next := b.firstFit(&f.after, max(0, b.end-f.reach), min(b.end, longest-f.rest))
		length = max(length, next+f.rest)
		if next < 0 {
			length = longest + 1
		}
	}
	b.take(shape, at, end)
	return length*lengthCost + shape.Slots
}
