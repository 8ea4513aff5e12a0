package pack

import (
	"math"
	"math/bits"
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
	for at := start; at <= limit; at += 64 {
		blocked := b.blocked(shape, at)
		if blocked == math.MaxUint64 {
			continue
		}
		if first := at + bits.TrailingZeros64(^blocked); first <= limit {
			return first
		}
		break
	}
	return -1
}

// blocked returns a bit for each of the 64 places from at on where the shape does not fit.
func (b *board) blocked(shape *Shape, at int) (places uint64) {
	for i, word := range shape.Words {
		if at+i*64 >= b.end {
			break
		}
		for ; word != 0; word &= word - 1 {
			places |= b.from(at + i*64 + bits.TrailingZeros64(word))
			if places == math.MaxUint64 {
				return places
			}
		}
	}
	return places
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
