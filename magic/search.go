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
	findShare    = 0.7 // of the time, for stage one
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
	err = s.find(ctx)
	if saveErr := s.save(); err != nil || saveErr != nil {
		return nil, cmp.Or(err, saveErr)
	}
	return s.finish(ctx)
}

func newSearch(p Sliders, o Options) (s *search, err error) {
	s = &search{start: time.Now(), saved: time.Now()}
	if s.problem, err = p.complete(); err != nil {
		return nil, err
	}
	if s.Options, err = o.complete(30 * time.Second); err != nil {
		return nil, err
	}
	for _, choices := range s.problem.lookups() {
		var pools []*pool
		for _, l := range choices {
			if set := p.Scheme.set(p.board(), l); set != nil && len(set.Sizes) <= 1<<set.Bits {
				pools = append(pools, newPool(s.problem, l, set))
			}
		}
		if len(pools) > 0 && !p.Scheme.folded() { // a second pool, for footprints that interleave
			spare := *pools[0].set
			spare.Spare = true
			pools = append(pools, newPool(s.problem, pools[0].lookup, &spare))
		}
		if len(pools) == 0 {
			return nil, fmt.Errorf("%s has more sets of attacks than slots; allow more bits", p.board().name(choices[0]))
		}
		s.lookups, s.pools = append(s.lookups, pools), append(s.pools, pools...)
	}
	return s, nil
}

// spent returns the fraction of the time limit that has passed, or 0 if there is none.
func (s *search) spent() float64 {
	if s.Time == 0 {
		return 0
	}
	return float64(time.Since(s.start)) / float64(s.Time)
}

// find is stage one.
func (s *search) find(ctx context.Context) error {
	rounds := s.Rounds
	if s.Time == 0 {
		rounds = cmp.Or(rounds, 1)
	}
	for ctx.Err() == nil && s.spent() < findShare && (rounds == 0 || s.round < rounds) {
		// An unfinished round is done again on resuming. Its finds are kept meanwhile.
		err := parallel(ctx, s.Threads, uint64(len(s.pools)), func(i uint64) error {
			if s.spent() >= findShare {
				return nil
			}
			return s.improve(s.pools[i], s.round, int(i), s.Device)
		})
		if ctx.Err() != nil || s.spent() >= findShare {
			break
		}
		if err != nil {
			return err
		}
		s.round++
		done := s.spent()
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

// improve gives a pool one round of work.
func (s *search) improve(p *pool, round, id int, device Device) error {
	in, r := &intake{pool: p}, s.random(round, id)
	if p.set.Narrow() {
		in.findNarrow(r)
	} else {
		in.findWide(r)
	}
	if job, ok := p.deviceJob(round, s.Shard, r); ok && device != nil {
		result, err := device.Scan(p.set, job)
		if err != nil {
			return err
		}
		if bad, ok := in.addChecked(result.Hits); !ok {
			return errWrongResult(device, bad)
		}
	}
	return nil
}

func errWrongResult(device Device, m uint64) error {
	return fmt.Errorf("%s reported the multiplier %#x, which the CPU finds invalid", device.Name(), m)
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
			if first := gaps[i][0]; extra == extraRounds {
				return fmt.Errorf("found no multiplier for %s with %d bits; allow more bits, a variable shift or more time",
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
