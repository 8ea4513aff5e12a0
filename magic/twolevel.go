package magic

import (
	"math"
	"math/bits"
	"slices"

	"github.com/framchess/fram/magic/internal/scan"
)

func secondLevel(mixed uint64, pilot uint16, second uint64, entries int) int {
	return int((mixed ^ uint64(pilot)*second) * second >> 32 * uint64(entries) >> 32)
}

// addSecondLevel gives each key an entry of its own by hash and displace: the first product picks
// a bucket of a few keys, and the bucket's pilot moves them all to free entries. Each failure
// brings new multipliers and more room, so it soon ends.
func (t *Table) addSecondLevel(r *scan.Random) {
	n := len(t.Hash.Keys)
	t.Scheme, t.Entries = TwoLevel, n+n/100
	t.Hash.Shift = 64 - max(1, bits.Len(uint(n/4)))
	for {
		t.Hash.Multiplier, t.Hash.Second = Hex(r.Next()|1), Hex(r.Next()|1)
		if t.placeBuckets() {
			return
		}
		t.Entries += 1 + n/100
	}
}

func (t *Table) placeBuckets() bool {
	h := t.Hash
	buckets := make([][]uint64, 1<<(64-h.Shift))
	for _, key := range h.Keys {
		mixed := uint64(key * h.Multiplier)
		buckets[mixed>>h.Shift] = append(buckets[mixed>>h.Shift], mixed)
	}
	h.Pilots = make([]uint16, len(buckets))
	slices.SortStableFunc(buckets, func(a, b []uint64) int { return len(b) - len(a) })
	taken := make([]bool, t.Entries)
	fits := func(bucket []uint64, pilot uint16) bool {
		for i, mixed := range bucket {
			index := secondLevel(mixed, pilot, uint64(h.Second), t.Entries)
			if taken[index] {
				for _, earlier := range bucket[:i] {
					taken[secondLevel(earlier, pilot, uint64(h.Second), t.Entries)] = false
				}
				return false
			}
			taken[index] = true
		}
		return true
	}
	for _, bucket := range buckets {
		if len(bucket) == 0 {
			break
		}
		for pilot := &h.Pilots[bucket[0]>>h.Shift]; !fits(bucket, *pilot); *pilot++ {
			if *pilot == math.MaxUint16 {
				return false
			}
		}
	}
	return true
}
