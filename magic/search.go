package magic

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"
)

// search is the state of a search for sliders.
type search struct {
	Options
	problem Sliders
	lookups [][]*pool // each lookup's choices
	pools   []*pool   // all of them
	round   int       // how many are complete
	best    *Table
	other   *Table // the store's best for the other setting of PostMask
	start   time.Time
	saved   time.Time
}

const (
	findShare    = 0.5 // of the time, for stage one
	saveInterval = 10 * time.Second
	// A lookup without a candidate gets this many extra rounds before the search gives up.
	extraRounds = 200
)

// Search finds multipliers for every lookup and packs them into one table. It runs past its time
// only to complete a first table. If the context ends early, it returns the best table that it can
// make at once, or the context's error if some lookup has no multiplier yet.
func Search(ctx context.Context, p Sliders, o Options) (*Table, error) {
	s, err := newSearch(p, o)
	if err != nil {
		return nil, err
	}
	if err := s.resume(); err != nil {
		return nil, err
	}
	// What was found is saved even if the search was cut short.
	findErr := s.find(ctx)
	saveErr := s.save()
	if findErr != nil {
		return nil, findErr
	}
	if saveErr != nil {
		return nil, saveErr
	}
	return s.finish(ctx)
}

func newSearch(p Sliders, o Options) (*search, error) {
	start := time.Now()
	p, err := p.complete()
	if err != nil {
		return nil, err
	}
	o, err = o.complete(30 * time.Second)
	if err != nil {
		return nil, err
	}
	s := &search{Options: o, problem: p, start: start, saved: start}
	for _, choices := range p.lookups() {
		pools := newPools(p, choices)
		if len(pools) == 0 {
			name := p.board().name(choices[0])
			return nil, errorf(ErrNotFound, "%s has more sets of attacks than slots; allow more bits", name)
		}
		s.lookups = append(s.lookups, pools)
		s.pools = append(s.pools, pools...)
	}
	return s, nil
}

// newPools returns a pool for each of a lookup's choices that has slots enough.
func newPools(p Sliders, choices []Lookup) (pools []*pool) {
	for _, l := range choices {
		if set := p.Scheme.set(p.board(), l); set != nil && len(set.Sizes) <= 1<<set.Bits {
			pools = append(pools, newPool(p, l, set))
		}
	}
	if len(pools) > 0 && !p.Scheme.folded() { // one more, for footprints that interleave
		spare := *pools[0].set
		spare.Spare = true
		pools = append(pools, newPool(p, pools[0].lookup, &spare))
	}
	return pools
}

// find is stage one: it gathers candidates, so that the packer has many footprints to choose from.
func (s *search) find(ctx context.Context) error {
	rounds := s.Rounds
	if s.Time == 0 {
		rounds = cmp.Or(rounds, 1)
	}
	over := func() bool { return ctx.Err() != nil || s.spent(s.start) >= findShare }
	for !over() && (rounds == 0 || s.round < rounds) {
		err := s.playRound(ctx, over)
		// An unfinished round is done again on resuming. Its finds are kept meanwhile.
		if over() {
			break
		}
		if err != nil {
			return err
		}
		s.round++
		done := s.spent(s.start)
		if rounds > 0 {
			done = max(done, findShare*float64(s.round)/float64(rounds))
		}
		s.Progress(done, fmt.Sprintf("round %d: the best candidates span %d slots", s.round, s.looseSize()))
		if err := s.saveIfDue(); err != nil {
			return err
		}
	}
	return s.fillGaps(ctx)
}

// playRound gives each pool its work, unless the search is over.
func (s *search) playRound(ctx context.Context, over func() bool) error {
	tasks := len(s.pools)
	do := func(i int) error { return s.improve(s.pools[i], s.round, i, s.Device) }
	if s.problem.Scheme == FoldAdd {
		tasks = len(s.lookups)
		do = func(i int) error { return s.improveFolds(s.lookups[i], s.round, i) }
	}
	return parallel(ctx, s.Threads, uint64(tasks), func(i uint64) error {
		if over() {
			return nil
		}
		return do(int(i))
	})
}

// improve gives a pool one round of work.
func (s *search) improve(p *pool, round, id int, device Device) error {
	in := &intake{pool: p}
	r := s.random(round, id)
	if p.set.Narrow() {
		in.findNarrow(r, 1)
	} else {
		in.findWide(r)
	}
	if device == nil {
		return nil
	}
	job, ok := p.deviceJob(round, s.Shard, r)
	if !ok {
		return nil
	}
	result, err := device.Scan(p.set, job)
	if err != nil {
		return withKind(ErrDevice, err)
	}
	bad, ok := in.addChecked(result.Hits)
	if !ok {
		return errWrongResult(device, bad)
	}
	return nil
}

// fillGaps works on each lookup that has no candidate until it has one.
func (s *search) fillGaps(ctx context.Context) error {
	var gaps [][]*pool
	for _, pools := range s.lookups {
		if !hasCandidate(pools) {
			gaps = append(gaps, pools)
		}
	}
	return parallel(ctx, s.Threads, uint64(len(gaps)), func(i uint64) error {
		for extra := 0; !hasCandidate(gaps[i]); extra++ {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if extra == extraRounds {
				first := gaps[i][0]
				return errorf(ErrNotFound,
					"found no multiplier for %s with %d bits; allow more bits, a variable shift or more time",
					s.problem.board().name(first.lookup), first.set.Bits)
			}
			for j, p := range gaps[i] {
				if err := s.improve(p, s.round+extra, -1-j, nil); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func hasCandidate(pools []*pool) bool {
	return slices.ContainsFunc(pools, func(p *pool) bool { return len(p.candidates) > 0 })
}

// looseSize returns the size of a table in which each lookup's best candidate overlaps nothing.
func (s *search) looseSize() (size int) {
	for _, pools := range s.lookups {
		span := 1 << pools[0].set.Bits
		for _, p := range pools {
			if len(p.candidates) > 0 {
				span = min(span, p.set.Footprint(p.candidates[0].multiplier, nil).Span)
			}
		}
		size += span
	}
	return size
}
