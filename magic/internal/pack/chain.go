package pack

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/framchess/fram/magic/internal/scan"
)

// board is the slots in use in a table.
type board struct {
	words []uint64
	end   int
}

// from returns the 64 slots that start at slot i.
func (b *board) from(i int) uint64 {
	return b.words[i>>6]>>(i&63) | b.words[i>>6+1]<<1<<(63-i&63)
}

// firstFit returns the lowest place from start to limit where the shape fits, or -1. It tries
// 64 places at once.
func (b *board) firstFit(shape *Shape, start, limit int) int {
places:
	for at := start; at <= limit; at += 64 {
		var blocked uint64
		for i, word := range shape.Words {
			if at+i*64 >= b.end {
				break
			}
			for ; word != 0; word &= word - 1 {
				if blocked |= b.from(at + i*64 + bits.TrailingZeros64(word)); blocked == math.MaxUint64 {
					continue places
				}
			}
		}
		if at += bits.TrailingZeros64(^blocked); at <= limit {
			return at
		}
		break
	}
	return -1
}

func (b *board) put(shape *Shape, at int) {
	for i, word := range shape.Words {
		b.words[at>>6+i] |= word << (at & 63)
		b.words[at>>6+i+1] |= word >> (64 - at&63)
	}
	b.end = max(b.end, at+shape.Span)
}

// link is one item in a chain, with the shape it takes.
type link struct{ item, shape int }

// chain packs wide shapes. It strings the large items together, each reaching as far back into
// the table's ragged end as it fits, and then drops the small ones into the holes. It improves the
// string by cutting out a few pieces and joining their items again greedily.
type chain struct {
	items       []Item
	small       []int
	spans       []int // of each item's shortest shape
	slots       []int // of its sparest
	links       []link
	length      int // of the links
	reach, room int // the widest shape; a bound on the table's size
	board       board
	places      []Place
	random      scan.Random
}

const (
	repairsPerPass = 100
	shapesPerTry   = 48
)

func newChain(items []Item, seed uint64) *chain {
	c := &chain{items: items, places: make([]Place, len(items)), random: scan.Random(seed)}
	for _, item := range items {
		shortest, widest := math.MaxInt, 0
		for _, shape := range item.Shapes {
			shortest, widest = min(shortest, shape.Span), max(widest, shape.Span)
		}
		c.spans, c.slots = append(c.spans, shortest), append(c.slots, item.FewestSlots())
		c.reach, c.room = max(c.reach, widest), c.room+widest
	}
	var large []int
	for i, span := range c.spans {
		if span*16 > slices.Max(c.spans) {
			large = append(large, i)
		} else {
			c.small = append(c.small, i)
		}
	}
	slices.SortStableFunc(c.small, func(a, b int) int { return cmp.Compare(c.spans[b], c.spans[a]) })
	c.board.words = make([]uint64, (c.room+c.reach)/64+4)
	c.links = c.join(nil, large)
	c.length = c.board.end
	return c
}

func (c *chain) Cost() int { return 4 }

func (c *chain) Pass(thorough bool) Layout {
	for range repairsPerPass {
		c.repair()
	}
	c.lay(c.links, true)
	tries := shapesPerTry
	if thorough {
		tries = math.MaxInt
	}
	for _, i := range c.small {
		c.places[i] = c.drop(&c.board, &c.items[i], tries)
		c.board.put(&c.items[i].Shapes[c.places[i].Shape], c.places[i].At)
	}
	return Layout{c.board.end, slices.Clone(c.places)}
}

// repair cuts up to three pieces from the chain and joins their items again in place of the last.
// It keeps the result unless that is much longer.
func (c *chain) repair() {
	r, links := &c.random, slices.Clone(c.links)
	var loose []int
	at := 0
	for pieces := 1 + r.Below(3); pieces > 0 && len(links) > 0; pieces-- {
		at = r.Below(len(links))
		end := min(len(links), at+1+r.Below(1+r.Below(6)))
		for _, l := range links[at:end] {
			loose = append(loose, l.item)
		}
		links = slices.Delete(links, at, end)
	}
	c.lay(links[:at], true)
	joined := c.join(slices.Clone(links[:at]), loose)
	c.lay(links[at:], false)
	if slack := c.reach / 256 * bits.TrailingZeros64(r.Next()); c.board.end <= c.length+slack {
		c.links, c.length = append(joined, links[at:]...), c.board.end
	}
}

// lay adds links to the board, or to an empty one.
func (c *chain) lay(links []link, afresh bool) {
	b := &c.board
	if afresh {
		clear(b.words[:b.end/64+2])
		b.end = 0
	}
	for _, l := range links {
		shape := &c.items[l.item].Shapes[l.shape]
		c.places[l.item] = Place{l.shape, b.firstFit(shape, c.lookBack(shape), b.end)}
		b.put(shape, c.places[l.item].At)
	}
}

func (c *chain) lookBack(shape *Shape) int { return max(0, c.board.end-max(shape.Span, c.reach)) }

// join adds loose items to the board and to links. Each time it takes the one that lengthens the
// table least, against a price between the item's fewest slots and its shortest span.
func (c *chain) join(links []link, loose []int) []link {
	b, r := &c.board, &c.random
	thrift := r.Below(12) // sixteenths of a slot that each slot used costs
	for len(loose) > 0 {
		bestGain, bestIndex := -2*c.room, 0
		var best Place
		for k, i := range loose {
			shapes := c.items[i].Shapes
			price := c.slots[i] + r.Below(1+c.spans[i]-c.slots[i]) + r.Below(1+c.spans[i]/8) + thrift*c.slots[i]/16
			for range min(shapesPerTry, 2*len(shapes)) {
				j := r.Below(1 + r.Below(len(shapes)))
				shape := &shapes[j]
				gain := price - thrift*shape.Slots/16
				if gain <= bestGain {
					continue
				}
				limit := min(b.end, b.end+gain-bestGain-shape.Span-1)
				if at := b.firstFit(shape, c.lookBack(shape), limit); at >= 0 {
					bestGain, bestIndex, best = gain-max(0, at+shape.Span-b.end), k, Place{j, at}
				}
			}
		}
		i := loose[bestIndex]
		b.put(&c.items[i].Shapes[best.Shape], best.At)
		links, loose = append(links, link{i, best.Shape}), slices.Delete(loose, bestIndex, bestIndex+1)
	}
	return links
}

// drop returns the place for an item that ends soonest.
func (c *chain) drop(b *board, item *Item, tries int) Place {
	var best Place
	end := b.end + c.reach + 1
	for j := range min(tries, len(item.Shapes)) {
		shape := &item.Shapes[j]
		if at := b.firstFit(shape, 0, min(b.end, end-shape.Span-1)); at >= 0 {
			best, end = Place{j, at}, at+shape.Span
		}
	}
	return best
}
