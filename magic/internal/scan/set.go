// Package scan tests multipliers in bulk. It defines the jobs that the CPU and the GPU both
// run, and holds the CPU's kernels.
package scan

import (
	"cmp"
	"math/bits"
	"slices"
)

// Form is the arithmetic that turns a key and a multiplier into a slot.
type Form uint32

// The forms. Each takes the top bits of what it computes. The GPU kernels use the same numbers.
const (
	Mul32   Form = iota // one 32-bit product
	Mul64               // one 64-bit product
	Split32             // the low halves' product xor the high halves'
)

// Width returns how many bits the form's multiplier has.
func (f Form) Width() int {
	if f == Mul32 {
		return 32
	}
	return 64
}

// Set is one hashing problem. A multiplier is valid for it when keys of different classes never
// share a slot.
type Set struct {
	Form    Form
	Bits    int      // of a slot number, 1 to 30
	Spare   bool     // rate footprints by their slots more than by their span
	Keys    []uint64 // grouped by class, smallest class first, which fails soonest
	Classes []uint32 // of each key
	Values  []uint64 // of each class
	Sizes   []uint32 // of each class
}

// NewSet groups keys into classes by their values. It returns nil if one key has two values.
func NewSet(form Form, slotBits int, keys, values []uint64) *Set {
	type pair struct {
		key, value uint64
		size       uint32
	}
	pairs := make([]pair, len(keys))
	for i := range keys {
		pairs[i] = pair{key: keys[i], value: values[i]}
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(a.key, b.key) })
	pairs = slices.Compact(pairs)
	sizes := map[uint64]uint32{}
	for i, p := range pairs {
		if i > 0 && pairs[i-1].key == p.key {
			return nil
		}
		sizes[p.value]++
	}
	for i := range pairs {
		pairs[i].size = sizes[pairs[i].value]
	}
	slices.SortFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(a.size, b.size), cmp.Compare(a.value, b.value), cmp.Compare(a.key, b.key))
	})
	s := &Set{Form: form, Bits: slotBits}
	for i, p := range pairs {
		if i == 0 || pairs[i-1].value != p.value {
			s.Values = append(s.Values, p.value)
			s.Sizes = append(s.Sizes, p.size)
		}
		s.Keys = append(s.Keys, p.key)
		s.Classes = append(s.Classes, uint32(len(s.Values)-1))
	}
	return s
}

// WithBits returns the same keys with slot numbers of another width.
func (s *Set) WithBits(slotBits int) *Set {
	other := *s
	other.Bits = slotBits
	return &other
}

// Narrow reports whether a multiplier's slots fit one word, as the vector kernels need.
func (s *Set) Narrow() bool { return s.Form == Mul32 && s.Bits <= 6 }

// Slot returns where multiplier m sends a key.
func (s *Set) Slot(key, m uint64) int {
	switch s.Form {
	case Mul32:
		return int(uint32(key) * uint32(m) >> (32 - s.Bits))
	case Mul64:
		return int(key * m >> (64 - s.Bits))
	}
	return int((uint32(key)*uint32(m) ^ uint32(key>>32)*uint32(m>>32)) >> (32 - s.Bits))
}

// Footprint is the slots that a multiplier uses, moved down so that the first is bit 0.
type Footprint struct {
	Words       []uint64
	First       int // the lowest slot, before the move
	Slots, Span int // how many are used, and the distance from first to last, inclusive
}

// Footprint returns the slots that m uses. It reuses the memory of words, which may be nil.
func (s *Set) Footprint(m uint64, words []uint64) Footprint {
	n := (1<<s.Bits + 63) / 64
	words = slices.Grow(words[:0], n+1)[:n+1]
	clear(words)
	s.mark(m, words)
	low, high := 0, n-1
	for words[low] == 0 {
		low++
	}
	for words[high] == 0 {
		high--
	}
	first := 64*low + bits.TrailingZeros64(words[low])
	f := Footprint{First: first, Span: 64*high + bits.Len64(words[high]) - first}
	f.Words = words[:(f.Span+63)/64]
	for i := range f.Words {
		j := i + first>>6
		f.Words[i] = words[j]>>(first&63) | words[j+1]<<(64-first&63)
		f.Slots += bits.OnesCount64(f.Words[i])
	}
	return f
}

// mark sets a bit for the slot of each key.
func (s *Set) mark(m uint64, words []uint64) {
	if s.Form != Mul64 {
		for _, key := range s.Keys {
			slot := s.Slot(key, m)
			words[slot>>6] |= 1 << (slot & 63)
		}
		return
	}
	// A search for rooks spends much of its time here.
	shift := uint(64-s.Bits) & 63
	for _, key := range s.Keys {
		slot := key * m >> shift
		words[slot>>6] |= 1 << (slot & 63)
	}
}

// Score rates a footprint for packing; lower is better. Where footprints interleave, as narrow
// ones do freely, their slots matter most. Where they only meet at their ends, their span does.
func (s *Set) Score(slots, span int) int {
	if s.Spare || s.Narrow() {
		return 3*slots + span
	}
	return slots + 3*span
}

// NarrowScore is Score for the slots of a narrow set, given as one word.
func NarrowScore(slots uint64) int {
	return 3*bits.OnesCount64(slots) + bits.Len64(slots) - bits.TrailingZeros64(slots)
}
