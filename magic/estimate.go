package magic

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/framchess/fram/magic/internal/scan"
)

// Estimate is the size of a population of valid multipliers, judged from uniform draws.
type Estimate struct {
	Draws    uint64 `json:"draws"`    // valid multipliers drawn
	Distinct uint64 `json:"distinct"` // among those
	// Recapture fits Distinct = N(1 − (1 − 1/N)^Draws). With no repeats it has only a Low.
	Recapture Interval `json:"recapture"`
	// Rate scales up the share of tries that were valid. It is far tighter while repeats are rare.
	Rate Interval `json:"rate"`
}

// Interval is a best guess with 95% bounds. A High of zero means that there is no upper bound.
type Interval struct {
	Low  float64 `json:"low"`
	Best float64 `json:"best"`
	High float64 `json:"high"`
}

const (
	maxDraws = 1 << 24
	z95      = 1.959964
)

// Estimate draws multipliers uniformly from all numbers, or from those with exactly ones bits set
// if that is not zero. It draws for o.Time (10 seconds by default) or o.Rounds batches, or until it
// holds 2^24 valid ones.
func (t *Target) Estimate(ctx context.Context, ones int, o Options) (*Census, error) {
	o, err := o.complete(10 * time.Second)
	if err != nil {
		return nil, err
	}
	if ones < 0 || ones > t.Width()/2 {
		return nil, errorf(ErrArgument, "the number of bits set must be from 1 to %d, not %d", t.Width()/2, ones)
	}
	if o.Shard.Count > 1 {
		return nil, errorf(ErrArgument, "an estimate cannot be split into shards")
	}
	c := t.newCensus(fmt.Sprintf("all %d-bit numbers", t.Width()), o.Shard)
	population := math.Ldexp(1, t.Width())
	if ones > 0 {
		c.Population = fmt.Sprintf("%d-bit numbers with exactly %d bits set", t.Width(), ones)
		population = float64(scan.NewBinomials()[ones][t.Width()])
	}
	device, chunk := t.scanner(o)
	chunk >>= 2
	draws := scan.Job{Kind: scan.Uniform, Ones: ones, Seed: o.random().Next(), Count: 1 << 62}
	if o.Rounds > 0 {
		draws.Count = min(uint64(o.Rounds), math.MaxUint32) * chunk
	}
	start := time.Now()
	sums := &tally{Options: o, set: t.set, keep: maxDraws}
	sums.file = newCheckpoint(o, fmt.Sprintf("an estimate of %s among %s, from seed %d", t, c.Population, o.Seed))
	sums.share = func() float64 {
		return max(float64(len(sums.sum.Hits))/maxDraws, float64(sums.sum.Tried)/float64(draws.Count), o.spent(start))
	}
	if err := sums.run(ctx, device, chunk, draws); err != nil {
		return nil, err
	}
	sums.fill(c)
	hits := sums.sum.Hits
	slices.Sort(hits)
	e := &Estimate{Draws: uint64(len(hits)), Distinct: uint64(len(slices.Compact(hits)))}
	e.Recapture = recapture(float64(e.Draws), float64(e.Distinct))
	e.Rate = rate(float64(c.Valid), float64(c.Tried), population)
	c.Estimate = e
	return c, nil
}

// rate returns Wilson's interval for the share of hits, times the population.
func rate(hits, tries, population float64) Interval {
	centre := (hits + z95*z95/2) / (tries + z95*z95)
	half := z95 * math.Sqrt(hits*(tries-hits)/tries+z95*z95/4) / (tries + z95*z95)
	i := Interval{(centre - half) * population, hits / tries * population, min(1, centre+half) * population}
	if hits == 0 {
		i.Low = 0
	}
	return i
}

// repeats returns the mean and the variance of the number of repeats in m draws from n values.
func repeats(m, n float64) (mean, variance float64) {
	if m < n/1e4 { // the exact forms lose their digits here, where repeats are Poisson
		mean = m * (m - 1) / (2 * n)
		return mean, mean
	}
	missed := m * math.Log1p(-1/n) // log of the chance that a given value is never drawn
	unseen := n * math.Exp(missed)
	variance = unseen + unseen*unseen*math.Expm1(m*math.Log1p(max(-1, -1/((n-1)*(n-1))))+math.Log1p(-1/n))
	return m + n*math.Expm1(missed), max(0, variance)
}

// recapture returns the sizes of population for which so many distinct values are no surprise.
func recapture(draws, distinct float64) Interval {
	if distinct == 0 {
		return Interval{}
	}
	// solve finds the n at which a falling function of the repeats' mean and deviation is level.
	solve := func(level, deviations float64) float64 {
		low, high := max(distinct, 1.000001), 1e30
		for range 200 {
			n := math.Sqrt(low * high)
			if mean, variance := repeats(draws, n); mean+deviations*math.Sqrt(variance) > level {
				low = n
			} else {
				high = n
			}
		}
		return low
	}
	r := draws - distinct
	switch {
	case r == 0:
		return Interval{Low: solve(-math.Log(0.05), 0)}
	case r < 100 && r < draws/20: // few repeats: the limits of a Poisson mean, after Wilson and Hilferty
		limit := func(k, z float64) float64 { return k * math.Pow(1-1/(9*k)+z/(3*math.Sqrt(k)), 3) }
		return Interval{solve(limit(r+1, z95), 0), solve(r, 0), solve(limit(r, -z95), 0)}
	}
	return Interval{solve(r+0.5, -z95), solve(r, 0), solve(r-0.5, z95)}
}
