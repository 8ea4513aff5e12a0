package magic

import (
	"context"
	"math"
	"math/bits"

	"github.com/framchess/fram/magic/internal/scan"
)

// shrink spends a round on each kind of table that could have fewer bytes than the best.
func (s *keySearch) shrink(ctx context.Context) (*Table, error) {
	size := s.best.Bytes()
	longest := s.longestSingle(size)
	if longest < len(s.set.Sizes) && s.best.Scheme != Compact {
		return nil, errSettled
	}
	steps := []func() (*Table, error){
		func() (*Table, error) { return s.findPowerOfTwo(ctx, longest) },
		func() (*Table, error) { return s.findScaled(ctx, longest) },
		func() (*Table, error) { return s.tighten(ctx) },
	}
	for _, step := range steps {
		t, err := step()
		if err != nil {
			return nil, err
		}
		if t != nil && t.Bytes() < size {
			return t, nil
		}
	}
	return nil, nil
}

// longestSingle returns the most entries with which a table of one level could be under size bytes.
func (s *keySearch) longestSingle(size int) int {
	w := s.blank.widths()
	room := size - 1 - w.text
	entries := room / (w.value + w.key)
	if len(s.set.Sizes) < s.blank.Count { // keys may share entries, and are then listed apart
		entries = (room - s.blank.Count*w.key) / w.value
	}
	return min(entries, 1<<s.widestBits())
}

// worthSingle reports whether this round should look for a single multiplication. Only structure
// gives one for many keys, and the first round finds that.
func (s *keySearch) worthSingle() bool { return s.round == 0 || s.blank.Count <= manyKeys }

// findPowerOfTwo goes first, since a shift is the quickest index and has the fastest search.
func (s *keySearch) findPowerOfTwo(ctx context.Context, longest int) (*Table, error) {
	slotBits := bits.Len(uint(longest)) - 1
	if slotBits < s.set.Bits || !s.worthSingle() {
		return nil, nil
	}
	return s.findShifted(ctx, slotBits)
}

// findScaled looks for one multiplication into the fewest conceivable entries, or else the longest.
func (s *keySearch) findScaled(ctx context.Context, longest int) (*Table, error) {
	if longest < len(s.set.Sizes) || !s.worthSingle() {
		return nil, nil
	}
	const stepsPerJob = 1 << 16
	return s.first(ctx, jobsPerRound, func(i int) (*Table, error) {
		entries := longest
		if i == 0 {
			entries = len(s.set.Sizes)
		}
		tester := scaledTester{set: s.set, owners: make([]uint64, entries)}
		r := s.random(-2, entries, s.round, i)
		// Keys at even distances fill a table in order, if each distance is worth one entry.
		m := math.MaxUint64/uint64(entries)/stride(s.set.Keys) + 1
		for tester.steps < stepsPerJob {
			if tester.valid(m) {
				return s.table(Scaled, entries, KeyHash{Multiplier: Hex(m)}), nil
			}
			m = r.Next()
		}
		return nil, nil
	})
}

// stride returns the greatest number that divides every distance between keys.
func stride(keys []uint64) uint64 {
	var divisor uint64
	for _, key := range keys {
		distance := max(key, keys[0]) - min(key, keys[0])
		for distance != 0 {
			divisor, distance = distance, divisor%distance
		}
		if divisor == 1 {
			break
		}
	}
	return max(divisor, 1)
}

// scaledTester is scan.Tester for a table of any length.
type scaledTester struct {
	set    *scan.Set
	owners []uint64 // per entry: the trial that last wrote it, then the class
	trial  uint64
	steps  int
}

func (t *scaledTester) valid(m uint64) bool {
	t.trial++
	for i, key := range t.set.Keys {
		t.steps++
		owner := &t.owners[scale(key*m, len(t.owners))]
		mark := t.trial<<32 | uint64(t.set.Classes[i])
		if *owner>>32 == t.trial && *owner != mark {
			return false
		}
		*owner = mark
	}
	return true
}

// firstCompact returns a table of two levels that is loose enough to come at once.
func (s *keySearch) firstCompact() *Table {
	n := s.blank.Count
	for try := 0; ; try++ {
		entries := n + n/100 + try*n/50
		if t := s.compact(entries, n/3+1, s.random(-3, try), func() bool { return false }); t != nil {
			return t
		}
	}
}

// tighten takes some entries or some pilots from a table of two levels.
func (s *keySearch) tighten(ctx context.Context) (*Table, error) {
	if s.best.Scheme != Compact {
		return nil, nil
	}
	n := s.blank.Count
	entries, pilots := s.best.Entries, len(s.best.Hash.Pilots)
	// An entry is dearer than a pilot, so those go first. The steps shrink as rounds fail.
	if entries > n && s.round%2 == 0 {
		entries -= max(1, (entries-n)>>(s.round/2%4))
	} else {
		pilots -= max(1, pilots/16>>(s.round/2%4))
	}
	if pilots == 0 {
		return nil, nil
	}
	stop := func() bool { return ctx.Err() != nil || s.spent(s.start) >= 1 }
	tries := min(jobsPerRound, 1+manyKeys/n)
	return s.first(ctx, tries, func(i int) (*Table, error) {
		return s.compact(entries, pilots, s.random(-4, entries, pilots, s.round, i), stop), nil
	})
}
