package pack

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// spareSlots is how many more slots than its item's sparest a shape may have, and still be worth trying.
const spareSlots = 3

// group is the narrow shapes of one item that use equally many slots, shortest first.
type group struct {
	count  int      // of each one's slots
	slots  []uint64 // of each
	shapes []int32
	blocks []block
}

// block is 256 shapes turned on their side: for each slot, a bit for each shape that uses it.
type block [64]shapeSet

type shapeSet [4]uint64

// newGroups returns an item's groups, sparest first.
func newGroups(item Item) []group {
	fewest := item.fewestSlots()
	groups := make([]group, spareSlots+1)
	order := make([]int32, len(item.Shapes))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(item.Shapes[a].Span, item.Shapes[b].Span) })
	for _, i := range order {
		if shape := &item.Shapes[i]; shape.Slots <= fewest+spareSlots {
			groups[shape.Slots-fewest].add(shape, i)
		}
	}
	return slices.DeleteFunc(groups, func(g group) bool { return g.count == 0 })
}

func (g *group) add(shape *Shape, number int32) {
	n := len(g.shapes)
	if n%256 == 0 {
		g.blocks = append(g.blocks, block{})
	}
	for slot := range shape.Span {
		g.blocks[n/256][slot][n/64%4] |= shape.Words[0] >> slot & 1 << (n % 64)
	}
	g.count = shape.Slots
	g.slots = append(g.slots, shape.Words[0])
	g.shapes = append(g.shapes, number)
}

// fitting yields, in order, the shapes that use none of the taken slots.
func (g *group) fitting(taken []uint8) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range g.blocks {
			fit, some := g.blocks[i].fitting(taken)
			for j := 0; some && j < len(fit); j++ {
				for word := fit[j]; word != 0; word &= word - 1 {
					more := yield(256*i + 64*j + bits.TrailingZeros64(word))
					if !more {
						return
					}
				}
			}
		}
	}
}

// fitting returns the shapes of a block that use none of the taken slots. Every shape uses slot 0.
func (b *block) fitting(taken []uint8) (fit shapeSet, some bool) {
	w, x := b[0][0], b[0][1]
	y, z := b[0][2], b[0][3]
	for _, slot := range taken {
		users := &b[slot&63]
		w &^= users[0]
		x &^= users[1]
		y &^= users[2]
		z &^= users[3]
		if w|x|y|z == 0 {
			return fit, false
		}
	}
	return shapeSet{w, x, y, z}, true
}
