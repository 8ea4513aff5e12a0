package magic

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/framchess/fram/magic/internal/scan"
)

// candidate is a valid multiplier.
type candidate struct {
	multiplier uint64
	pattern    uint64 // its footprint if that fits a word, else a hash of it
	score      int
}

// pool holds the best candidates for one choice of one lookup, one for each footprint.
type pool struct {
	lookup     Lookup
	scheme     Scheme
	rays       rays
	set        *scan.Set
	capacity   int
	candidates []candidate // best first
}

func newPool(p Sliders, l Lookup, set *scan.Set) *pool {
	capacity := 256
	if set.Narrow() {
		capacity = 8000
	}
	return &pool{lookup: l, scheme: p.Scheme, rays: p.board().rays(l.Square, l.Line), set: set, capacity: capacity}
}

// maxScore returns the worst score that can still enter.
func (p *pool) maxScore() int {
	if len(p.candidates) < p.capacity {
		return scan.AnyScore - 1
	}
	return p.candidates[len(p.candidates)-1].score
}

// intake gathers one round's finds.
type intake struct {
	*pool
	fresh  []candidate
	recent [1 << 12]uint64 // patterns seen lately: most finds repeat one
	words  []uint64
}

func (in *intake) add(c candidate) {
	seen := &in.recent[c.pattern*0x9e3779b97f4a7c15>>52]
	if *seen == c.pattern || c.score > in.maxScore() {
		return
	}
	*seen = c.pattern
	in.fresh = append(in.fresh, c)
	if len(in.fresh) >= 2*in.capacity {
		in.settle()
	}
}

func (in *intake) addNarrow(m uint32, slots uint64) {
	in.add(candidate{uint64(m), slots >> bits.TrailingZeros64(slots), scan.NarrowScore(slots)})
}

// addValid adds a multiplier that is known to be valid, and returns its score.
func (in *intake) addValid(m uint64) int {
	f := in.set.Footprint(m, in.words)
	in.words = f.Words
	pattern := f.Words[0]
	for _, word := range f.Words[1:] {
		pattern = scan.Mix(pattern) + word
	}
	score := in.set.Score(f.Slots, f.Span)
	in.add(candidate{m, pattern, score})
	return score
}

// addChecked adds multipliers from elsewhere. It returns the first that is not valid, if any.
func (in *intake) addChecked(multipliers []uint64) (bad uint64, ok bool) {
	tester := scan.NewTester(in.set)
	for _, m := range multipliers {
		if m>>(in.set.Form.Width()-1) > 1 || !tester.Valid(m) {
			return m, false
		}
		in.addValid(m)
	}
	in.settle()
	return 0, true
}

// settle merges the fresh finds into the pool. Of two with one footprint the older stays.
func (in *intake) settle() {
	order := func(a, b candidate) int {
		if a.score != b.score {
			return a.score - b.score
		}
		return cmp.Compare(a.pattern, b.pattern)
	}
	slices.SortFunc(in.fresh, func(a, b candidate) int {
		return cmp.Or(order(a, b), cmp.Compare(a.multiplier, b.multiplier))
	})
	old, fresh := in.candidates, in.fresh
	merged := make([]candidate, 0, min(in.capacity, len(old)+len(fresh)))
	for len(merged) < in.capacity && len(old)+len(fresh) > 0 {
		from := &old
		if len(old) == 0 || len(fresh) > 0 && order(fresh[0], old[0]) < 0 {
			from = &fresh
		}
		if c := (*from)[0]; len(merged) == 0 || order(merged[len(merged)-1], c) != 0 {
			merged = append(merged, c)
		}
		*from = (*from)[1:]
	}
	in.candidates = merged
	in.fresh = in.fresh[:0]
}

// pick returns a multiplier from a pool that is not empty, most often one of the best.
func (p *pool) pick(r *scan.Random) uint64 {
	return p.candidates[r.Below(1+r.Below(1+r.Below(len(p.candidates))))].multiplier
}

func (p *pool) multipliers() []uint64 {
	all := make([]uint64, len(p.candidates))
	for i, c := range p.candidates {
		all[i] = c.multiplier
	}
	return all
}
