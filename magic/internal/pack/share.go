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
		shapes := make([][]demand, min(len(item.Shapes), max(2, 1024/item.Shapes[0].Span)))
		for j := range shapes {
			values := item.Values(j)
			for k, word := range item.Shapes[j].Words {
				for ; word != 0; word &= word - 1 {
					value := values[len(shapes[j])]
					shapes[j] = append(shapes[j], demand{k*64 + bits.TrailingZeros64(word), value, item.Mask &^ value})
				}
			}
			// Neighbouring slots hold like values; a random order meets a conflict sooner.
			for k := range shapes[j] {
				other := s.random.Below(k + 1)
				shapes[j][k], shapes[j][other] = shapes[j][other], shapes[j][k]
			}
		}
		s.demands = append(s.demands, shapes)
	}
	slices.SortStableFunc(s.order, func(a, b int) int {
		return cmp.Compare(items[b].Shapes[0].Span, items[a].Shapes[0].Span)
	})
	return s
}

func (s *sharer) Cost() int { return 1 }

func (s *sharer) Pass(bool) Layout {
	order := slices.Clone(s.order)
	if s.bestSize < math.MaxInt {
		for range 1 + s.random.Below(4) {
			from := s.random.Below(len(order))
			item := order[from]
			order = slices.Insert(slices.Delete(order, from, from+1), s.random.Below(from+1), item)
		}
	}
	var table []demand
	places := make([]Place, len(order))
	for _, i := range order {
		end := math.MaxInt
		for j, demands := range s.demands[i] {
			span := s.items[i].Shapes[j].Span
			for at := 0; at+span < end; at++ {
				if agrees(table[min(at, len(table)):], demands) {
					places[i], end = Place{j, at}, at+span
				}
			}
		}
		table = append(table, make([]demand, max(0, end-len(table)))...)
		for _, d := range s.demands[i][places[i].Shape] {
			table[places[i].At+d.slot].ones |= d.ones
			table[places[i].At+d.slot].zeros |= d.zeros
		}
	}
	if len(table) <= s.bestSize {
		s.order, s.bestSize = order, len(table)
	}
	return Layout{len(table), places}
}

func agrees(table, demands []demand) bool {
	for _, d := range demands {
		if d.slot < len(table) && table[d.slot].ones&d.zeros|table[d.slot].zeros&d.ones != 0 {
			return false
		}
	}
	return true
}
