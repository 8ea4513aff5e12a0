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

// scattered returns keys of a set at random, but fewer of its largest classes, whose keys cannot
// clash with each other. They suit dense multipliers, which need many different distances between keys.
func scattered(s *Set) *[crowdKeys]entry {
	keys := new([crowdKeys]entry)
	var r Random
	taken := make([]bool, len(s.Keys))
	for i := 0; i < crowdKeys; {
		at := r.Below(len(s.Keys))
		if !taken[at] && r.Below(int(s.Sizes[s.Classes[at]])) <= len(s.Keys)/32 {
			taken[at] = true
			keys[i] = entry{s.Keys[at], uint64(s.Classes[at])}
			i++
		}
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
