package scan

import "slices"

// Pair is two keys of different classes. A multiplier that gives them one slot is not valid.
type Pair struct{ A, B uint64 }

// siftPlain keeps, in place and in order, the multipliers that part a pair.
func siftPlain(s *Set, p Pair, multipliers []uint64) []uint64 {
	kept := 0
	for _, m := range multipliers {
		multipliers[kept] = m
		if s.Slot(p.A, m) != s.Slot(p.B, m) {
			kept++
		}
	}
	return multipliers[:kept]
}

// Filter tests multipliers by the batch. Most of those with few bits set fail on one of a few
// pairs of keys, which vector code tries on the whole batch, keeping only the survivors for the
// next pair. The filter learns the pairs from the failures that it meets. It is not safe for
// concurrent use.
type Filter struct {
	set       *Set
	tester    *Tester
	crowd     *crowd // or nil
	scattered *[crowdKeys]entry
	pairs     []ratedPair // the most telling first
	wait      int         // counts the batches since it looked for new pairs in vain
}

type ratedPair struct {
	Pair
	seen, rejected int // lately
}

const (
	// BatchSize is the most multipliers in a batch: few enough to stay in the fastest cache.
	BatchSize = 2048
	// A full test takes about as long as this many tests of a pair.
	fullCost = 80
	maxPairs = 256
)

// NewFilter returns a Filter of s.
func NewFilter(s *Set) *Filter {
	f := &Filter{set: s, tester: newSparseTester(s), crowd: newCrowd(s)}
	if f.crowd != nil {
		f.scattered = scattered(s)
	}
	return f
}

// Valid keeps, in place and in order, the multipliers of a batch that are valid.
func (f *Filter) Valid(batch []uint64) []uint64 {
	size := len(batch)
	for i := 0; i < len(f.pairs) && len(batch) > 0; i++ {
		batch = f.pairs[i].sift(f.set, batch)
	}
	f.rank()
	if f.wait == 0 {
		batch = f.learn(batch)
	}
	// No pair is telling for dense multipliers, so look for one only now and then.
	dense := len(batch) > size*7/8
	if dense {
		f.wait = (f.wait + 1) % 8
	} else {
		f.wait = 0
	}
	if f.crowd != nil {
		batch = f.screen(batch, dense)
	}
	return slices.DeleteFunc(batch, func(m uint64) bool { return !f.tester.Valid(m) })
}

// screen keeps the multipliers that are valid for the likeliest keys.
func (f *Filter) screen(batch []uint64, dense bool) []uint64 {
	keys := (*[crowdKeys]entry)(f.tester.entries)
	if dense {
		keys = f.scattered
	}
	f.crowd.prepare()
	kept := batch[:0]
	for _, m := range batch {
		i := crowdClash(f.crowd, keys, m)
		if i < 0 {
			kept = append(kept, m)
		} else if !dense {
			f.tester.promote(i)
		}
	}
	return kept
}

func (p *ratedPair) sift(s *Set, batch []uint64) []uint64 {
	kept := sift(s, p.Pair, batch)
	p.seen += len(batch)
	p.rejected += len(batch) - len(kept)
	if p.seen > 2*BatchSize { // an enumeration drifts, and what is telling with it
		p.seen /= 2
		p.rejected /= 2
	}
	return kept
}

func (p ratedPair) pays() bool { return p.rejected*fullCost >= p.seen }

// rank drops the pairs that cost more than they save, and moves the better ones forward.
func (f *Filter) rank() {
	f.pairs = slices.DeleteFunc(f.pairs, func(p ratedPair) bool { return p.seen > 4*fullCost && !p.pays() })
	for i := len(f.pairs) - 1; i > 0; i-- {
		later, earlier := &f.pairs[i], &f.pairs[i-1]
		if later.rejected*earlier.seen > earlier.rejected*later.seen {
			*later, *earlier = *earlier, *later
		}
	}
}

// learn tries on all the survivors the pairs on which some of them fail.
func (f *Filter) learn(batch []uint64) []uint64 {
	for misses := 0; misses < 4 && len(batch) > 8 && len(f.pairs) < maxPairs; {
		a, b, clash := f.tester.Clash(batch[len(batch)*misses/4])
		if !clash {
			misses++
			continue
		}
		p := ratedPair{Pair: Pair{a, b}}
		batch = p.sift(f.set, batch)
		p.rejected-- // the multiplier that showed the pair is no evidence
		if p.pays() {
			f.pairs = append(f.pairs, p)
		} else {
			misses++
		}
	}
	return batch
}

// TellingPairs returns up to most pairs that between them reject the bad multipliers of a sample,
// the most telling first. It overwrites the sample.
func TellingPairs(s *Set, sample []uint64, most int) (pairs []Pair) {
	tester := newSparseTester(s)
	scratch := make([]uint64, len(sample))
	for len(pairs) < most && len(sample) > 0 {
		// The first pairs meet every multiplier, so they are chosen with the most care.
		tries := min(len(sample), max(1, 32>>(len(pairs)/8)))
		var best Pair
		fewest := len(sample)
		for _, m := range sample[:tries] {
			a, b, clash := tester.Clash(m)
			if !clash {
				continue
			}
			copy(scratch, sample)
			if left := len(sift(s, Pair{a, b}, scratch[:len(sample)])); left < fewest {
				best, fewest = Pair{a, b}, left
			}
		}
		if fewest == len(sample) { // those tried were valid
			sample = sample[tries:]
			continue
		}
		pairs = append(pairs, best)
		sample = sift(s, best, sample)
	}
	return pairs
}
