package magic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/framchess/fram/magic/internal/scan"
)

// view is what the text and the HTML page both show.
type view struct {
	Title   string
	Summary string
	Lookups []spread
	Ones    []int // for each multiplier bit, lowest first, the percentage that have it set
	OnesOf  string
	// Owners has, for each entry, the first lookup that reads it, or -1. Shared marks those
	// that several read.
	Owners []int
	Shared []bool
}

// spread is how one multiplier spreads its keys.
type spread struct {
	Name, Multiplier    string
	Shift, Offset       int
	Keys, Values, Slots int
	First               int   // the lowest slot
	Loads               []int // keys in each slot from the lowest to the highest
	Collisions          []collision
}

// collision is keys that share a slot, and may, because their values are equal.
type collision struct {
	Slot, Count int
	Value       string
	Keys        string // the first few
}

const shownCollisions = 12

func newSpread(name string, m Hex, shift, offset int, keys, values []uint64, slotOf func(uint64) int) spread {
	s := spread{Name: name, Multiplier: fmt.Sprintf("%#x", uint64(m)), Shift: shift, Offset: offset, Keys: len(keys)}
	s.Values = countDistinct(values)
	bySlot := map[int][]int{} // positions in keys
	s.First = slotOf(keys[0])
	last := s.First
	for i, key := range keys {
		slot := slotOf(key)
		bySlot[slot] = append(bySlot[slot], i)
		s.First = min(s.First, slot)
		last = max(last, slot)
	}
	s.Slots = len(bySlot)
	s.Loads = make([]int, last-s.First+1)
	for slot, here := range bySlot {
		s.Loads[slot-s.First] = len(here)
		if len(here) > 1 {
			s.Collisions = append(s.Collisions, collision{Slot: slot, Count: len(here)})
		}
	}
	slices.SortFunc(s.Collisions, func(a, b collision) int { return cmp.Or(b.Count-a.Count, a.Slot-b.Slot) })
	s.Collisions = s.Collisions[:min(len(s.Collisions), shownCollisions)]
	for i := range s.Collisions {
		c := &s.Collisions[i]
		here := bySlot[c.Slot]
		c.Value = fmt.Sprintf("%#x", values[here[0]])
		var shown []string
		for _, k := range here[:min(3, len(here))] {
			shown = append(shown, fmt.Sprintf("%#x", keys[k]))
		}
		if len(here) > 3 {
			shown = append(shown, "…")
		}
		c.Keys = strings.Join(shown, " ")
	}
	return s
}

// Summary describes in one line a table that passes Verify.
func (t *Table) Summary() string {
	if t.Scheme.keyed() {
		return t.summariseKeys()
	}
	text := fmt.Sprintf("%d entries (%.1f KiB) for %d lookups, scheme %s",
		t.Entries, float64(t.Entries)/128, len(t.Lookups), t.Scheme)
	if t.PostMask {
		text += ", with post-masks"
	}
	return text
}

func (t *Table) summariseKeys() string {
	h := t.Hash
	values := countDistinct(h.Values)
	text := fmt.Sprintf("%d keys in %d entries, %d bytes in all", len(h.Keys), t.Entries, t.Bytes())
	switch t.Scheme {
	case TwoLevel:
		return text + fmt.Sprintf(". No single multiplication was found, so there is a second level of %d 16-bit pilots", len(h.Pilots))
	case Compact:
		return text + fmt.Sprintf(", with a second level of %d 8-bit pilots", len(h.Pilots))
	}
	text += fmt.Sprintf(", by one multiplication (%s)", t.Scheme)
	if t.Entries >= 2*max(2, values) && h.Strings == nil && t.Scheme != Scaled {
		text += fmt.Sprintf(". No multiplier was found for fewer bits, though there are %d distinct values; --smallest may do better", values)
	}
	return text
}

func countDistinct[T cmp.Ordered](values []T) int {
	return len(slices.Compact(slices.Sorted(slices.Values(values))))
}

func (t *Table) view() (*view, error) {
	if err := t.Verify(); err != nil {
		return nil, err
	}
	v := &view{Title: fmt.Sprintf("%s: %d entries", t.Scheme, t.Entries), Shared: make([]bool, t.Entries)}
	v.Owners = slices.Repeat([]int{-1}, t.Entries)
	if t.Scheme.keyed() {
		t.viewKeys(v)
	} else {
		t.viewSliders(v)
	}
	var keys, used, shared int
	for i, s := range v.Lookups {
		keys += s.Keys
		for slot, load := range s.Loads {
			switch at := s.Offset + s.First + slot; {
			case load == 0:
			case v.Owners[at] < 0:
				v.Owners[at] = i
				used++
			case !v.Shared[at]:
				v.Shared[at] = true
				shared++
			}
		}
	}
	v.Summary = fmt.Sprintf("%d keys use %d entries; %d are empty, and %d serve more than one lookup.",
		keys, used, t.Entries-used, shared)
	return v, nil
}

func (t *Table) viewSliders(v *view) {
	b := t.board()
	width := t.Scheme.form().Width()
	v.Ones = make([]int, width)
	v.OnesOf = fmt.Sprintf("the table's %d multipliers", len(t.Lookups))
	for _, l := range t.Lookups {
		rays := b.rays(l.Square, l.Line)
		keys := subsets(uint64(l.Mask))
		values := make([]uint64, len(keys))
		for i, key := range keys {
			values[i] = rays.attacks(key)
		}
		slotOf := func(key uint64) int { return sliderIndex(t.Scheme, l, key) - l.Offset }
		v.Lookups = append(v.Lookups, newSpread(b.name(l), l.Multiplier, l.Shift, l.Offset, keys, values, slotOf))
		for bit := range width {
			v.Ones[bit] += int(l.Multiplier >> bit & 1)
		}
	}
	for bit := range width {
		v.Ones[bit] = v.Ones[bit] * 100 / len(t.Lookups)
	}
}

func (t *Table) viewKeys(v *view) {
	h := t.Hash
	keys, values := numbers(h.Keys), numbers(h.Values)
	v.Lookups = []spread{newSpread("keys", h.Multiplier, h.Shift, 0, keys, values, t.Index)}
	// One multiplier is no statistic, so look for others that would do as well.
	var found scan.Result
	if (t.Scheme == Keys32 || t.Scheme == Keys64) && len(keys) <= manyKeys {
		set := scan.NewSet(t.Scheme.form(), t.Scheme.width()-h.Shift, keys, values)
		job := scan.Job{Kind: scan.Uniform, Count: 1 << 18, MaxScore: scan.AnyScore, Tally: true}
		found, _ = scan.CPU{}.Scan(set, job) // the CPU never fails
	}
	v.OnesOf = fmt.Sprintf("this multiplier and %d other valid ones drawn at random", found.Valid)
	for bit := range t.Scheme.width() {
		v.Ones = append(v.Ones, int((found.Ones[bit]+uint64(h.Multiplier)>>bit&1)*100/(found.Valid+1)))
	}
}
