package pack

import (
	"math/bits"
	"slices"
)

// Tailor makes more shapes. It appends each to the Shapes of its item, and returns its number.
type Tailor interface {
	// Mirror returns the shape back to front, or else the same one and false.
	Mirror(item, shape int) (image int, exact bool)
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
	*chain // its links are in order of place
	// Heat, from 1 down to 0, says how readily it accepts a longer chain.
	Heat float64

	tailor  Tailor
	known   []int // how many shapes each item had at first
	refits  int   // in each pass
	scratch board
}

const (
	// A cost counts this much for each entry of length, and a little for each slot, which another could use.
	lengthCost     = 64
	shapesPerRefit = 128
	alterWork      = 96
	maxMade        = 4096 // shapes of one item, so that a long search does not fill the memory
)

// NewRefitter returns a Refitter that starts from the given places, unless they are nil. Its
// first chain is then no longer than they are.
func NewRefitter(items []Item, start []Place, tailor Tailor, refits int, seed uint64) *Refitter {
	c := newChain(items, seed)
	c.room = len(items) * c.reach // any item may get a shape as wide as the widest
	c.board = board{words: make([]uint64, (c.room+c.reach)/64+4)}
	f := &Refitter{chain: c, tailor: tailor, refits: refits}
	f.scratch.words = make([]uint64, 2*c.reach/64+4)
	for _, item := range items {
		f.known = append(f.known, len(item.Shapes))
	}
	if start != nil {
		for i, l := range c.links {
			c.links[i] = link{l.item, start[l.item].Shape, start[l.item].At}
		}
	}
	sortLinks(c.links)
	// One piece for each cluster: a table from elsewhere may have gaps of any length between them.
	c.links = f.assemble(f.clusters()...)
	c.length = c.board.end
	return f
}

// clusters cuts the chain wherever no link lies across the cut.
func (f *Refitter) clusters() (pieces [][]link) {
	first, end := 0, 0
	for i, l := range f.links {
		if l.at >= end {
			pieces = append(pieces, f.links[first:i])
			first = i
		}
		end = max(end, l.at+f.shape(l).Span)
	}
	return append(pieces, f.links[first:])
}

// Pass makes one layout.
func (f *Refitter) Pass(thorough bool) Layout {
	for i, l := range f.links {
		if known := f.known[l.item]; len(f.items[l.item].Shapes) > known+maxMade {
			f.links[i].shape = f.tailor.Forget(l.item, known, l.shape)
		}
	}
	shortest, length := f.links, f.length
	for range f.refits {
		f.step()
		if f.length <= length {
			shortest, length = f.links, f.length
		}
	}
	f.restore(shortest)
	for _, l := range shortest {
		f.places[l.item] = Place{l.shape, l.at}
	}
	return f.finish(thorough)
}

// step tries each kind of change, the cheap ones most often.
func (f *Refitter) step() {
	f.refit(false)
	f.refit(true)
	for range 4 {
		f.rejoin()
	}
	for range 16 {
		f.rearrange()
	}
}

// slotCost fades with the heat, since in the end only the length counts.
func (f *Refitter) slotCost() int { return 1 + int(f.Heat*6) }

func (f *Refitter) slotsOf(links []link) (slots int) {
	for _, l := range links {
		slots += f.shape(l).Slots
	}
	return slots
}

// consider keeps the chain on the board unless it costs much more.
func (f *Refitter) consider(links []link) {
	more := (f.board.end-f.length)*lengthCost + (f.slotsOf(links)-f.slotsOf(f.links))*f.slotCost()
	slack := f.Heat * float64(f.reach*lengthCost/170*bits.TrailingZeros64(f.random.Next()))
	if more <= int(slack) {
		sortLinks(links)
		f.links = links
		f.length = f.board.end
	}
}

// refit takes a link out, and makes its item a shape for the same gap or, if it moves, for another.
func (f *Refitter) refit(moves bool) {
	r := &f.random
	k := r.Below(len(f.links))
	l := f.links[k]
	before, after := f.links[:k], f.links[k+1:]
	if moves && len(f.links) > 1 {
		links := f.assemble(before, after)
		k = f.roomyGap(links)
		before, after = links[:k], links[k:]
	}
	f.restore(before)
	rest := f.outline(after)
	cost := func(shape *Shape, most int) int { return f.cost(shape, &rest, most) }

	// Altering is dear, and seldom makes up for a start that is far too long.
	slots := f.shape(l).Slots
	least := (f.length+slots/4)*lengthCost + slots*f.slotCost()
	start := -1
	// Half of the time the present shape is left out, or no other would get its turn.
	for i := r.Below(2); i < shapesPerRefit; i++ {
		shape := l.shape
		if i > 0 {
			shape = f.anyShape(l.item)
		}
		if c := cost(&f.items[l.item].Shapes[shape], least); c < least {
			start, least = shape, c
		}
	}
	if start < 0 {
		return
	}
	l.shape = f.tailor.Alter(l.item, start, alterWork, cost)
	f.consider(f.attach(slices.Clone(before), []link{l}, after))
}

// anyShape returns one that came with an item or was made since, either way round.
func (f *Refitter) anyShape(item int) int {
	r := &f.random
	if r.Below(2) == 0 {
		return r.Below(len(f.items[item].Shapes))
	}
	shape := r.Below(f.known[item])
	if r.Below(2) == 0 {
		shape, _ = f.tailor.Mirror(item, shape)
	}
	return shape
}

// roomyGap returns the gap after one of the links on the board, most often one with many holes left.
func (f *Refitter) roomyGap(links []link) (gap int) {
	most := -1
	for range 1 + f.random.Below(8) {
		i := f.random.Below(len(links))
		free := 0
		for slot := 0; slot+64 <= f.shape(links[i]).Span; slot += 64 {
			free += bits.OnesCount64(^f.board.from(links[i].at + slot))
		}
		if free > most {
			gap, most = i+f.random.Below(3), free
		}
	}
	return min(gap, len(links))
}

// cost rates the chain of the board, a shape and the rest.
func (f *Refitter) cost(shape *Shape, rest *outline, most int) int {
	b := &f.board
	if shape.Span > f.reach {
		return most + 1
	}
	slots := shape.Slots * f.slotCost()
	longest := (most - slots) / lengthCost
	// From a later place the rest could not reach back far enough to end in time.
	at := f.fit(shape, longest-rest.length+f.reach-shape.Span)
	if at < 0 {
		return most + 1
	}
	end := b.end
	b.put(shape, at)
	length := b.end
	if rest.length > 0 {
		next := f.fit(&rest.head, longest-rest.length)
		length = max(length, next+rest.length)
		if next < 0 {
			length = longest + 1
		}
	}
	b.take(shape, at, end)
	return length*lengthCost + slots
}
