package pack

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/framchess/fram/magic/internal/scan"
)

// link is one item in a chain, with the shape it takes and, in a Refitter, its place.
type link struct{ item, shape, at int }

// chain packs wide shapes. It strings the large items together, each reaching as far back into
// the table's ragged end as it fits, and then drops the small ones into the holes. It improves the
// string by cutting out a few pieces and joining their items again greedily.
type chain struct {
	items  []Item
	small  []int
	spans  []int // of each item's shortest shape
	slots  []int // of its sparest
	links  []link
	length int // of the links
	reach  int // the widest shape
	room   int // a bound on the table's size
	board  board
	places []Place
	random scan.Random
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
			shortest = min(shortest, shape.Span)
			widest = max(widest, shape.Span)
		}
		c.spans = append(c.spans, shortest)
		c.slots = append(c.slots, item.fewestSlots())
		c.reach = max(c.reach, widest)
		c.room += widest
	}
	// The large items set the length. The small ones nearly always find a hole, so they can wait.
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
	// Shorten the string of large items.
	for range repairsPerPass {
		c.repair()
	}
	c.board.clear()
	c.lay(c.links)
	return c.finish(thorough)
}

// finish fills the holes of the string on the board with the small items, widest first, since those have the fewest
// places to go.
func (c *chain) finish(thorough bool) Layout {
	tries := shapesPerTry
	if thorough {
		tries = math.MaxInt
	}
	for _, i := range c.small {
		c.places[i] = c.drop(&c.items[i], tries)
		c.board.put(&c.items[i].Shapes[c.places[i].Shape], c.places[i].At)
	}
	return Layout{c.board.end, slices.Clone(c.places)}
}

// repair cuts up to three pieces from the chain and joins their items again in place of the last.
// It keeps the result unless that is much longer.
func (c *chain) repair() {
	r := &c.random
	links := slices.Clone(c.links)

	// Cut in several places, so that items far apart can become neighbours.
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

	// The rest of the chain moves with the new join, so only laying it all again tells the length.
	c.board.clear()
	c.lay(links[:at])
	joined := c.join(slices.Clone(links[:at]), loose)
	c.lay(links[at:])

	// Now and then accept a longer chain, to get out of a local minimum.
	slack := c.reach / 256 * bits.TrailingZeros64(r.Next())
	if c.board.end <= c.length+slack {
		c.links = append(joined, links[at:]...)
		c.length = c.board.end
	}
}

// lay adds links to the board.
func (c *chain) lay(links []link) {
	b := &c.board
	for _, l := range links {
		shape := &c.items[l.item].Shapes[l.shape]
		c.places[l.item] = Place{l.shape, b.firstFit(shape, c.lookBack(shape), b.end)}
		b.put(shape, c.places[l.item].At)
	}
}

// lookBack returns the first place worth trying: further back, the table is too full for a large shape.
func (c *chain) lookBack(shape *Shape) int { return max(0, c.board.end-max(shape.Span, c.reach)) }

// join adds loose items to the board and to links, the best bargain first.
func (c *chain) join(links []link, loose []int) []link {
	// Each slot used leaves one fewer for others. What that costs is unknown, so it varies.
	thrift := c.random.Below(12) // sixteenths of a slot
	for len(loose) > 0 {
		k, place := c.bargain(loose, thrift)
		item := loose[k]
		c.board.put(&c.items[item].Shapes[place.Shape], place.At)
		links = append(links, link{item, place.Shape, place.At})
		loose = slices.Delete(loose, k, k+1)
	}
	return links
}

// bargain returns which of the loose items lengthens the table least against its price, and where.
func (c *chain) bargain(loose []int, thrift int) (bestIndex int, best Place) {
	b, r := &c.board, &c.random
	bestGain := -2 * c.room
	for k, i := range loose {
		// An item is worth between its fewest slots and its shortest span, and some noise.
		price := c.slots[i] + r.Below(1+c.spans[i]-c.slots[i])
		price += r.Below(1+c.spans[i]/8) + thrift*c.slots[i]/16
		shapes := c.items[i].Shapes
		for range min(shapesPerTry, 2*len(shapes)) {
			j := r.Below(1 + r.Below(len(shapes))) // most often one of the best
			shape := &shapes[j]
			gain := price - thrift*shape.Slots/16
			if gain <= bestGain {
				continue
			}
			// Beyond this place the shape could not beat the best so far.
			limit := min(b.end, b.end+gain-bestGain-shape.Span-1)
			if at := b.firstFit(shape, c.lookBack(shape), limit); at >= 0 {
				bestGain = gain - max(0, at+shape.Span-b.end)
				bestIndex = k
				best = Place{j, at}
			}
		}
	}
	return bestIndex, best
}

// drop returns the place for an item that ends soonest.
func (c *chain) drop(item *Item, tries int) Place {
	b := &c.board
	var best Place
	end := b.end + c.reach + 1
	for j := range min(tries, len(item.Shapes)) {
		shape := &item.Shapes[j]
		if at := b.firstFit(shape, 0, min(b.end, end-shape.Span-1)); at >= 0 {
			best = Place{j, at}
			end = at + shape.Span
		}
	}
	return best
}
