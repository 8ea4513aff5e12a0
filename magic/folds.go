package magic

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// With FoldAdd, each factor gives a line other keys, and some let far more of them merge. So a line
// has a pool for each of a few factors, and each round tries others against the worst of those.

const (
	maxFactor       = 255
	factorsPerRound = 12
	trialShare      = 16 // a trial gets this fraction of a round's work
)

// merit rates a pool by its best few candidates, since the packer needs a choice. Lower is better.
func (p *pool) merit() (sum int) {
	const few = 4
	if len(p.candidates) == 0 {
		return math.MaxInt
	}
	for i := range few {
		c := p.candidates[min(i, len(p.candidates)-1)]
		sum += c.score + 4*bits.OnesCount64(c.pattern)
	}
	return sum
}

func byMerit(a, b *pool) int { return cmp.Compare(a.merit(), b.merit()) }

// foldPool returns an empty pool for a lookup with another factor, or nil if that fold cannot work.
func (s *search) foldPool(l Lookup, factor int) *pool {
	l.Factor = factor
	pools := newPools(s.problem, []Lookup{l})
	if len(pools) == 0 || factor < 1 || factor > maxFactor {
		return nil
	}
	return pools[0]
}

// adopt joins a pool to the one of its factor, or else puts it in place of the worst if it is better.
func adopt(pools []*pool, guest *pool) {
	for _, p := range pools {
		if p.lookup == guest.lookup {
			(&intake{pool: p, fresh: guest.candidates}).settle()
			return
		}
	}
	if worst := slices.MaxFunc(pools, byMerit); guest.merit() < worst.merit() {
		*worst = *guest
	}
}

// adoptAll takes in the pools of a store. A line that has nothing yet takes them as they are, so
// that resuming changes nothing.
func (s *search) adoptAll(guests [][]*pool) {
	for i, pools := range s.lookups {
		fresh := !hasCandidate(pools)
		for j, guest := range guests[i] {
			if fresh {
				*pools[j] = *guest
			} else {
				adopt(pools, guest)
			}
		}
	}
}

// improveFolds gives one line a round of work: trials of factors, and then more for the best two.
func (s *search) improveFolds(pools []*pool, round, id int) error {
	r := s.random(round, -1-id)
	try := func(factor int) {
		if trial := s.foldPool(pools[0].lookup, factor); trial != nil {
			(&intake{pool: trial}).findNarrow(r, trialShare)
			adopt(pools, trial)
		}
	}
	for _, p := range pools {
		if round == 0 {
			try(p.lookup.Factor)
		}
	}
	for i := range factorsPerRound {
		// The step has no divisor in common with the number of factors, so each has its turn.
		try(1 + ((round*factorsPerRound+i)*s.Shard.Count+s.Shard.Index)*7%maxFactor)
	}
	best := slices.SortedStableFunc(slices.Values(pools), byMerit)
	for i, p := range best[:min(2, len(best))] {
		if err := s.improve(p, round, 2*id+i, s.Device); err != nil {
			return err
		}
	}
	return nil
}
