package pack

import "math/bits"

// board is the slots in use in a table.
type board struct {
	words []uint64
	end   int
}

// from returns the 64 slots that start at slot i.
func (b *board) from(i int) uint64 {
	return b.words[i>>6]>>(i&63) | b.words[i>>6+1]<<1<<(63-i&63)
}

// firstFit returns the lowest place from start to limit where the shape fits, or -1. It tries 64
// places at once. Two slots that clash at one place rule out most of those near it: the shape's
// wherever it meets the board, and the board's wherever it meets the shape.
func (b *board) firstFit(shape *Shape, start, limit int) int {
	var probes [4]int // slots of the shape that clashed lately
	obstacle := -1    // the slot of the board that did
	clashes := 0
	for at := start; at <= limit; at += 64 {
		free := ^b.from(at)
		if free == 0 {
			continue
		}
		free &^= b.from(at+probes[0]) | b.from(at+probes[1]) | b.from(at+probes[2]) | b.from(at+probes[3])
		free &^= backFrom(shape, obstacle-at)
		for free != 0 {
			first := at + bits.TrailingZeros64(free)
			if first > limit {
				return -1
			}
			slot, both := b.clash(shape, first)
			if both == 0 {
				return first
			}
			probe := slot + bits.TrailingZeros64(both)
			probes[clashes&3] = probe
			clashes++
			obstacle = first + slot + bits.Len64(both) - 1
			free &^= b.from(at+probe) | backFrom(shape, obstacle-at)
		}
	}
	return -1
}

// clash returns the first of a shape's words that meets the board: its first slot, and those in use by both.
func (b *board) clash(shape *Shape, at int) (slot int, both uint64) {
	for i, word := range shape.Words {
		if both := word & b.from(at+64*i); both != 0 {
			return 64 * i, both
		}
	}
	return 0, 0
}

// backFrom returns the 64 slots of a shape from slot i downwards.
func backFrom(shape *Shape, i int) uint64 {
	var slots uint64
	if word := uint(i >> 6); word < uint(len(shape.Words)) {
		slots = shape.Words[word] << (63 - i&63)
	}
	if word := uint(i>>6 - 1); word < uint(len(shape.Words)) {
		slots |= shape.Words[word] >> 1 >> (i & 63)
	}
	return bits.Reverse64(slots)
}

func (b *board) put(shape *Shape, at int) {
	for i, word := range shape.Words {
		b.words[at>>6+i] |= word << (at & 63)
		b.words[at>>6+i+1] |= word >> (64 - at&63)
	}
	b.end = max(b.end, at+shape.Span)
}

// take undoes put, given the end before it.
func (b *board) take(shape *Shape, at, end int) {
	for i, word := range shape.Words {
		b.words[at>>6+i] &^= word << (at & 63)
		b.words[at>>6+i+1] &^= word >> (64 - at&63)
	}
	b.end = end
}

func (b *board) clear() {
	clear(b.words[:b.end/64+2])
	b.end = 0
}
