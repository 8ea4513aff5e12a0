package pack

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/framchess/fram/magic/internal/scan"
)

// demand is the bits that must be set, and clear, in one entry.
type demand struct {
	slot        int
	ones, zeros uint64
}

// sharer packs for post-masks. A lookup reads only the bits under its mask, so an entry serves
// any number of lookups that agree where their masks meet. Each pass places the items first-fit,
// in a slightly different order from the best pass so far.
type sharer struct {
	items    []Item
	demands  [][][]demand // by item and shape
	order    []int
	bestSize int
	random   scan.Random
}

func newSharer(items []Item, seed uint64) *sharer {
	s := &sharer{items: items, random: scan.Random(seed), bestSize: math.MaxInt}
	for i, item := range items {
		s.order = append(s.order, i)
		// Each shape is tried at every place, so a wide item can afford only a few.
		shapes := make([][]demand, min(len(item.Shapes), max(2, 1024/item.Shapes[0].Span)))
		for j := range shapes {
			shapes[j] = s.demandsOf(item, j)
		}
		s.demands = append(s.demands, shapes)
	}
	// The widest go first, while the table still has room for them.
	slices.SortStableFunc(s.order, func(a, b int) int {
		return cmp.Compare(items[b].Shapes[0].Span, items[a].Shapes[0].Span)
	})
	return s
}

func (s *sharer) demandsOf(item Item, shape int) (demands []demand) {
	values := item.Values(shape)
	for k, word := range item.Shapes[shape].Words {
		for ; word != 0; word &= word - 1 {
			value := values[len(demands)]
			demands = append(demands, demand{k*64 + bits.TrailingZeros64(word), value, item.Mask &^ value})
		}
	}
	// Neighbouring slots hold like values; a random order meets a conflict sooner.
	for k := range demands {
		other := s.random.Below(k + 1)
		demands[k], demands[other] = demands[other], demands[k]
	}
	return demands
}

func (s *sharer) Cost() int { return 1 }

func (s *sharer) Pass(bool) Layout {
	order := s.nextOrder()
	var table []demand
	places := make([]Place, len(order))
	for _, i := range order {
		place, end := s.firstFit(table, i)
		places[i] = place
		table = append(table, make([]demand, max(0, end-len(table)))...)
		for _, d := range s.demands[i][place.Shape] {
			table[place.At+d.slot].ones |= d.ones
			table[place.At+d.slot].zeros |= d.zeros
		}
	}
	// A tie is kept too, so that the order drifts across level ground.
	if len(table) <= s.bestSize {
		s.order = order
		s.bestSize = len(table)
	}
	return Layout{len(table), places}
}

// nextOrder returns the best order with a few items moved earlier, where they have more choice.
func (s *sharer) nextOrder() []int {
	order := slices.Clone(s.order)
	if s.bestSize == math.MaxInt {
		return order
	}
	for range 1 + s.random.Below(4) {
		from := s.random.Below(len(order))
		item := order[from]
		order = slices.Delete(order, from, from+1)
		order = slices.Insert(order, s.random.Below(from+1), item)
	}
	return order
}

// firstFit returns the place for an item that ends soonest, and that end.
func (s *sharer) firstFit(table []demand, item int) (place Place, end int) {
	end = math.MaxInt
	for j, demands := range s.demands[item] {
		span := s.items[item].Shapes[j].Span
		for at := 0; at+span < end; at++ {
			if agrees(table[min(at, len(table)):], demands) {
				place = Place{j, at}
				end = at + span
			}
		}
	}
	return place, end
}

func agrees(table, demands []demand) bool {
	for _, d := range demands {
		if d.slot < len(table) && table[d.slot].ones&d.zeros|table[d.slot].zeros&d.ones != 0 {
			return false
		}
	}
	return true
}
