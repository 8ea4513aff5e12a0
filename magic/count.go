package magic

import (
	"context"
	"fmt"
	"slices"

	"github.com/framchess/fram/magic/internal/scan"
)

const (
	// MaxSparseBits is the most bits that Sparse sets: 7.4 × 10^11 numbers have 11.
	MaxSparseBits = 11
	maxListed     = 1 << 24
)

// String describes the target.
func (t *Target) String() string { return t.name }

// Width returns how many bits the target's multiplier has.
func (t *Target) Width() int { return t.set.Form.Width() }

// Count tries all 2^32 multipliers of a 32-bit target, or the shard's part of them.
func (t *Target) Count(ctx context.Context, o Options) (*Census, error) {
	if t.Width() != 32 {
		return nil, errorf(ErrArgument, "a 64-bit multiplier has too many values to try them all")
	}
	return t.enumerate(ctx, o, "all 32-bit numbers", 0, scan.Job{Kind: scan.Sweep, Step: 1, Count: 1 << 32})
}

// Sparse tries every multiplier with 1 to k bits set, or the shard's part of them, and lists up
// to keep of the valid ones.
func (t *Target) Sparse(ctx context.Context, k, keep int, o Options) (*Census, error) {
	if k < 1 || k > MaxSparseBits {
		return nil, errorf(ErrArgument, "the number of bits set must be from 1 to %d, not %d", MaxSparseBits, k)
	}
	if keep < 0 || keep > maxListed {
		return nil, errorf(ErrArgument, "from 0 to %d multipliers can be listed, not %d", maxListed, keep)
	}
	var jobs []scan.Job
	binomials := scan.NewBinomials()
	for ones := 1; ones <= k; ones++ {
		jobs = append(jobs, scan.Job{Kind: scan.Sparse, Ones: ones, Count: binomials[ones][t.Width()]})
	}
	return t.enumerate(ctx, o, fmt.Sprintf("%d-bit numbers with 1 to %d bits set", t.Width(), k), keep, jobs...)
}

// scanner returns the device for bulk work, and how many multipliers to give it at a time.
func (t *Target) scanner(o Options) (device Device, chunk uint64) {
	if o.Device != nil && t.set.Bits <= scan.MaxDeviceBits {
		return o.Device, 1 << 28
	}
	if t.Width() == 64 && t.set.Bits <= scan.MaxDeviceBits { // each chunk learns its telling pairs anew
		return scan.CPU{}, 1 << 22
	}
	return scan.CPU{}, 1 << 20
}

func (t *Target) newCensus(population string, shard Shard) *Census {
	return &Census{Version: censusVersion, Target: t.name, Population: population, Width: t.Width(), Shard: shard}
}

func (t *Target) enumerate(ctx context.Context, o Options, population string, keep int, jobs ...scan.Job) (*Census, error) {
	o, err := o.complete(0)
	if err != nil {
		return nil, err
	}
	c := t.newCensus(population, o.Shard)
	var total uint64
	for i := range jobs {
		jobs[i].First, jobs[i].Count = o.Shard.part(jobs[i].Count)
		total += jobs[i].Count
	}
	sums := &tally{Options: o, set: t.set, keep: keep}
	sums.file = newCheckpoint(o, fmt.Sprintf("a count of %s among %s, listing %d", t, population, keep))
	sums.share = func() float64 { return float64(sums.sum.Tried) / float64(total) }
	device, chunk := t.scanner(o)
	if err := sums.run(ctx, device, chunk, jobs...); err != nil {
		return nil, err
	}
	sums.fill(c)
	for _, m := range sums.sum.Hits {
		c.Multipliers = append(c.Multipliers, Hex(m))
	}
	slices.Sort(c.Multipliers)
	return c, nil
}
