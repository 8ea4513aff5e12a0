package magic

import (
	"math"
	"math/bits"
	"slices"

	"github.com/framchess/fram/magic/internal/scan"
)

// Two levels give each key an entry of its own by hash and displace: the first product picks a
// bucket of a few keys, and the bucket's pilot moves them all to free entries.

// placer finds a pilot for each bucket.
type placer struct {
	second  uint64
	buckets [][]uint64 // the first products of each one's keys
	pilots  []uint16
	owners  []int32 // per entry: one more than the bucket that has it
}

func newPlacer(h *KeyHash, keys []Hex, entries, buckets int) *placer {
	p := &placer{
		second:  uint64(h.Second),
		buckets: make([][]uint64, buckets),
		pilots:  make([]uint16, buckets),
		owners:  make([]int32, entries),
	}
	for _, key := range keys {
		mixed := uint64(key * h.Multiplier)
		b := scale(mixed, buckets)
		p.buckets[b] = append(p.buckets[b], mixed)
	}
	return p
}

// largestFirst returns the buckets that have keys. Large ones need an empty table to fit.
func (p *placer) largestFirst() (order []int) {
	for b, keys := range p.buckets {
		if len(keys) > 0 {
			order = append(order, b)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(p.buckets[b]) - len(p.buckets[a]) })
	return order
}

func (p *placer) owner(mixed uint64, pilot uint16) *int32 {
	return &p.owners[secondLevel(mixed, pilot, p.second, len(p.owners))]
}

// put gives a bucket a pilot, if that sends its keys to free entries.
func (p *placer) put(b int, pilot uint16) bool {
	for i, mixed := range p.buckets[b] {
		owner := p.owner(mixed, pilot)
		if *owner != 0 {
			p.release(p.buckets[b][:i], pilot)
			return false
		}
		*owner = int32(b + 1)
	}
	p.pilots[b] = pilot
	return true
}

func (p *placer) release(keys []uint64, pilot uint16) {
	for _, mixed := range keys {
		*p.owner(mixed, pilot) = 0
	}
}

// fit gives a bucket the first pilot up to last that works.
func (p *placer) fit(b, last int) bool {
	for pilot := range last + 1 {
		if p.put(b, uint16(pilot)) {
			return true
		}
	}
	return false
}

// twoLevel returns a table with 16-bit pilots. Each failure brings new multipliers and more room,
// so it soon ends.
func (s *keySearch) twoLevel() *Table {
	n := s.blank.Count
	r := s.random(-1)
	bucketBits := max(1, bits.Len(uint(n/4)))
	for entries := n + n/100; ; entries += 1 + n/100 {
		h := KeyHash{Multiplier: Hex(r.Next() | 1), Second: Hex(r.Next() | 1), Shift: 64 - bucketBits}
		p := newPlacer(&h, s.blank.Keys, entries, 1<<bucketBits)
		misfit := func(b int) bool { return !p.fit(b, math.MaxUint16) }
		if !slices.ContainsFunc(p.largestFirst(), misfit) {
			h.Pilots = p.pilots
			return s.table(TwoLevel, entries, h)
		}
	}
}

// compact tries for a table with 8-bit pilots, and returns nil if it fails or is stopped. So few
// pilots often leave a bucket no free place, and it then pushes others out, as a cuckoo does.
func (s *keySearch) compact(entries, buckets int, r *scan.Random, stop func() bool) *Table {
	h := KeyHash{Multiplier: Hex(r.Next() | 1), Second: Hex(r.Next() | 1)}
	p := newPlacer(&h, s.blank.Keys, entries, buckets)
	waiting := p.largestFirst()
	slices.Reverse(waiting)
	var recent [8]int32 // owners that have just pushed in: pushing them out would go in circles
	for pushes := 0; len(waiting) > 0; {
		b := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if p.fit(b, math.MaxUint8) {
			continue
		}
		pushes++
		if pushes > 2*buckets+1000 || pushes%256 == 0 && stop() {
			return nil
		}
		pilot, ok := p.gentlest(b, recent[:min(len(recent), buckets/4)], uint8(r.Next()))
		if !ok {
			return nil
		}
		waiting = append(waiting, p.evict(b, pilot)...)
		p.put(b, pilot)
		copy(recent[1:], recent[:])
		recent[0] = int32(b + 1)
	}
	h.Pilots = p.pilots
	return s.table(Compact, entries, h)
}

// gentlest returns the pilot with which a bucket displaces the least. Large buckets are the
// hardest to place again, so each counts by the square of its size.
func (p *placer) gentlest(b int, spared []int32, start uint8) (best uint16, ok bool) {
	least := math.MaxInt
	for i := range math.MaxUint8 + 1 {
		pilot := uint16(start + uint8(i))
		harm := 0
		for _, mixed := range p.buckets[b] {
			owner := *p.owner(mixed, pilot)
			if owner == 0 {
				continue
			}
			size := len(p.buckets[owner-1])
			harm += size * size
			if harm >= least || slices.Contains(spared, owner) {
				harm = math.MaxInt
				break
			}
		}
		if harm < least && p.spreads(b, pilot) {
			best, least = pilot, harm
		}
	}
	return best, least < math.MaxInt
}

// spreads reports whether a pilot keeps a bucket's own keys apart.
func (p *placer) spreads(b int, pilot uint16) bool {
	keys := p.buckets[b]
	for i, mixed := range keys {
		for _, earlier := range keys[:i] {
			if p.owner(mixed, pilot) == p.owner(earlier, pilot) {
				return false
			}
		}
	}
	return true
}

// evict frees the entries that a bucket needs, and returns the buckets that lose their places.
func (p *placer) evict(b int, pilot uint16) (evicted []int) {
	for _, mixed := range p.buckets[b] {
		if other := int(*p.owner(mixed, pilot)) - 1; other >= 0 {
			p.release(p.buckets[other], p.pilots[other])
			evicted = append(evicted, other)
		}
	}
	return evicted
}
