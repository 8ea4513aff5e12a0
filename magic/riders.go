package magic

import "slices"

// A line with no relevant squares always has the same attacks. If another lookup has an entry with
// those, it can ride on that entry and needs none of its own.

// withoutRiders returns the lookups that must be packed.
func (s *search) withoutRiders() (packed [][]*pool) {
	if s.PostMask { // that packer shares entries anyway
		return s.lookups
	}
	offered := map[uint64]bool{}
	for _, pools := range s.lookups {
		if set := pools[0].set; len(set.Keys) > 1 {
			for _, value := range set.Values {
				offered[value] = true
			}
		}
	}
	for _, pools := range s.lookups {
		set := pools[0].set
		if len(set.Keys) > 1 || !offered[set.Values[0]] {
			packed = append(packed, pools)
			offered[set.Values[0]] = true
		}
	}
	return packed
}

// addRiders puts the lookups that were not packed into a table, each in its place.
func (s *search) addRiders(t *Table) {
	packed := slices.Clone(t.Lookups)
	for i, pools := range s.lookups {
		l := pools[0].lookup
		if i < len(t.Lookups) && t.Lookups[i].Square == l.Square && t.Lookups[i].Line == l.Line {
			continue
		}
		l.Offset = s.entryWith(pools[0].set.Values[0], packed) // its multiplier is 0, and so is its slot
		t.Lookups = slices.Insert(t.Lookups, i, l)
	}
}

// entryWith returns an entry in which one of the lookups has the given attacks.
func (s *search) entryWith(attacks uint64, lookups []Lookup) int {
	for _, l := range lookups {
		rays := s.problem.board().rays(l.Square, l.Line)
		if rays.attacks(0)&attacks != attacks {
			continue
		}
		for _, blockers := range subsets(uint64(l.Mask)) {
			if rays.attacks(blockers) == attacks {
				return sliderIndex(s.problem.Scheme, l, blockers)
			}
		}
	}
	panic("magic: a rider has no entry") // withoutRiders saw one
}
