package scan

import (
	"math/bits"
	"slices"
)

// Tester checks multipliers one at a time. It moves keys that collide towards the front, so most
// bad multipliers fail within a few keys. It is not safe for concurrent use.
type Tester struct {
	// Offset is added to each 64-bit product, to stand for keys' bits that the set leaves out.
	Offset uint64

	set     *Set
	entries []entry
	owners  []uint64 // per slot: the trial that last wrote it, then the class
	trial   uint64
}

type entry struct{ key, class uint64 }

// NewTester returns a Tester of s.
func NewTester(s *Set) *Tester {
	t := &Tester{set: s, entries: make([]entry, len(s.Keys)), owners: make([]uint64, 1<<s.Bits)}
	for i, key := range s.Keys {
		if s.Form == Mul32 {
			key <<= 32 // the 32-bit product is then the top half of a 64-bit one
		}
		t.entries[i] = entry{key, uint64(s.Classes[i])}
	}
	return t
}

// newSparseTester returns a Tester that starts with the keys that have the fewest bits set. Among
// the subsets of a mask these lie closest together, and a sparse multiplier seldom parts them all.
func newSparseTester(s *Set) *Tester {
	t := NewTester(s)
	var starts [66]int
	for _, e := range t.entries {
		starts[bits.OnesCount64(e.key)+1]++
	}
	for ones := range 65 {
		starts[ones+1] += starts[ones]
	}
	for _, e := range slices.Clone(t.entries) {
		next := &starts[bits.OnesCount64(e.key)]
		t.entries[*next] = e
		*next++
	}
	return t
}

const classBits = 24

// Valid reports whether m is valid.
func (t *Tester) Valid(m uint64) bool {
	i := t.firstClash(m)
	if i < 0 {
		return true
	}
	t.promote(i)
	return false
}

func (t *Tester) promote(i int) { t.entries[i], t.entries[i/2] = t.entries[i/2], t.entries[i] }

// firstClash returns the first entry that lands on a slot of another class, or -1.
func (t *Tester) firstClash(m uint64) int {
	t.trial += 1 << classBits
	if t.trial == 0 {
		clear(t.owners)
		t.trial = 1 << classBits
	}
	trial, owners := t.trial, t.owners
	shift := uint(64-t.set.Bits) & 63
	if t.set.Form == Split32 {
		for i, e := range t.entries {
			slot := uint64(uint32(e.key)*uint32(m)^uint32(e.key>>32)*uint32(m>>32)) << 32 >> shift
			if (owners[slot]^(trial|e.class))-1 < 1<<classBits-1 {
				return i
			}
			owners[slot] = trial | e.class
		}
		return -1
	}
	offset := t.Offset
	for i, e := range t.entries {
		slot := (e.key*m + offset) >> shift
		// One branch for "same trial, other class".
		if (owners[slot]^(trial|e.class))-1 < 1<<classBits-1 {
			return i
		}
		owners[slot] = trial | e.class
	}
	return -1
}

// Clash returns two keys of different classes that m sends to one slot, if there are any.
func (t *Tester) Clash(m uint64) (a, b uint64, found bool) {
	i := t.firstClash(m)
	if i < 0 {
		return 0, 0, false
	}
	key := func(i int) uint64 {
		if t.set.Form == Mul32 {
			return t.entries[i].key >> 32
		}
		return t.entries[i].key
	}
	slot := t.set.Slot(key(i), m)
	j := 0
	for t.set.Slot(key(j), m) != slot {
		j++
	}
	return key(j), key(i), true
}
