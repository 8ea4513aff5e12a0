package scan

import "math"

// crowd finds a clash among a few hundred keys in half the instructions of a Tester, since it looks
// at the classes only when two keys meet. Valid multipliers make many meet, so it is no use for those.
type crowd struct {
	shift uint64
	mark  uint32                     // counts the keys placed, over all trials
	marks [1 << MaxDeviceBits]uint32 // of the key that last took each slot
}

const crowdKeys = 256

// newCrowd returns nil if the set does not suit one.
func newCrowd(s *Set) *crowd {
	if s.Form != Mul64 || s.Bits > MaxDeviceBits || len(s.Keys) < crowdKeys {
		return nil
	}
	return &crowd{shift: uint64(64 - s.Bits), mark: 1}
}

// scattered returns one key from each stretch of a set, in a mixed order. They suit dense
// multipliers, which need keys with many different distances between them.
func scattered(s *Set) *[crowdKeys]entry {
	keys := new([crowdKeys]entry)
	var r Random
	stretch := len(s.Keys) / crowdKeys
	for i := range keys {
		at := i*99%crowdKeys*stretch + r.Below(stretch)
		keys[i] = entry{s.Keys[at], uint64(s.Classes[at])}
	}
	return keys
}

// prepare makes sure that the marks last for a batch.
func (c *crowd) prepare() {
	if c.mark > math.MaxUint32-BatchSize*crowdKeys {
		clear(c.marks[:])
		c.mark = 1
	}
}

// crowdClashPlain returns the first of the keys that lands on a slot of another class, or -1.
func crowdClashPlain(c *crowd, keys *[crowdKeys]entry, m uint64) int {
	first := c.mark
	c.mark += crowdKeys
	for i, e := range keys {
		mark := &c.marks[e.key*m>>(c.shift&63)]
		if *mark >= first && keys[*mark-first].class != e.class {
			return i
		}
		*mark = first + uint32(i)
	}
	return -1
}
