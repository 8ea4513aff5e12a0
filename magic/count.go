package magic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/framchess/fram/magic/internal/scan"
)

// Census is what a count, an enumeration or an estimate found.
type Census struct {
	Version    int    `json:"version"`
	Target     string `json:"target"`
	Population string `json:"population"` // the multipliers that were tried, or drawn from
	Width      int    `json:"width"`      // of a multiplier
	Shard      Shard  `json:"shard"`
	Tried      uint64 `json:"tried"`
	Valid      uint64 `json:"valid"`
	// Ones says how many of the valid multipliers have each bit set, lowest bit first.
	Ones []uint64 `json:"ones"`
	// Multipliers lists valid ones in ascending order. It may be shorter than Valid.
	Multipliers []Hex `json:"multipliers,omitempty"`
	// Estimate is nil if every multiplier of the population's shard was tried.
	Estimate *Estimate `json:"estimate,omitempty"`
}

const (
	censusVersion = 1
	// MaxSparseBits is the most bits that Sparse sets: 7.4 × 10^11 numbers have 11.
	MaxSparseBits = 11
	maxListed     = 1 << 24
)

// Width returns how many bits the target's multiplier has.
func (t *Target) Width() int { return t.set.Form.Width() }

// Count tries all 2^32 multipliers of a 32-bit target, or the shard's part of them.
func (t *Target) Count(ctx context.Context, o Options) (*Census, error) {
	if t.Width() != 32 {
		return nil, errors.New("a 64-bit multiplier has too many values to try them all")
	}
	return t.enumerate(ctx, o, "all 32-bit numbers", 0, scan.Job{Kind: scan.Sweep, Step: 1, Count: 1 << 32})
}

// Sparse tries every multiplier with 1 to k bits set, or the shard's part of them, and lists up
// to keep of the valid ones.
func (t *Target) Sparse(ctx context.Context, k, keep int, o Options) (*Census, error) {
	if k < 1 || k > MaxSparseBits {
		return nil, fmt.Errorf("the number of bits set must be from 1 to %d, not %d", MaxSparseBits, k)
	}
	if keep < 0 || keep > maxListed {
		return nil, fmt.Errorf("from 0 to %d multipliers can be listed, not %d", maxListed, keep)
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
	return scan.CPU{}, 1 << 20
}

// run runs a job, and checks on the CPU whatever another device returns.
func (t *Target) run(device Device, job scan.Job) (scan.Result, error) {
	result, err := device.Scan(t.set, job)
	if _, isCPU := device.(scan.CPU); !isCPU {
		tester := scan.NewTester(t.set)
		if i := slices.IndexFunc(result.Hits, func(m uint64) bool { return !tester.Valid(m) }); i >= 0 {
			return result, errWrongResult(device, result.Hits[i])
		}
	}
	return result, err
}

func (t *Target) enumerate(ctx context.Context, o Options, population string, keep int, jobs ...scan.Job) (*Census, error) {
	o, err := o.complete(0)
	if err != nil {
		return nil, err
	}
	c := &Census{Version: censusVersion, Target: t.name, Population: population, Width: t.Width(), Shard: o.Shard}
	var total uint64
	for i := range jobs {
		jobs[i].First, jobs[i].Count = o.Shard.part(jobs[i].Count)
		total += jobs[i].Count
	}
	device, chunk := t.scanner(o)
	var mu sync.Mutex
	var sum scan.Result
	for _, whole := range jobs {
		err := parallel(ctx, o.Threads, (whole.Count+chunk-1)/chunk, func(i uint64) error {
			job := whole
			job.First, job.Count = whole.First+i*chunk, min(chunk, whole.Count-i*chunk)
			mu.Lock()
			// Even a bare count brings back a few multipliers, for the CPU to check.
			job.MaxScore, job.Tally, job.Keep = scan.AnyScore, true, max(16, keep-len(sum.Hits))
			mu.Unlock()
			result, err := t.run(device, job)
			mu.Lock()
			defer mu.Unlock()
			sum.Add(result, keep)
			c.Tried += job.Count
			o.Progress(float64(c.Tried)/float64(total), fmt.Sprintf("%d valid", sum.Valid))
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	c.Valid, c.Ones = sum.Valid, sum.Ones[:c.Width]
	for _, m := range sum.Hits {
		c.Multipliers = append(c.Multipliers, Hex(m))
	}
	slices.Sort(c.Multipliers)
	return c, nil
}

// MergeCensuses joins the shards of one count or enumeration. Each must be there once.
func MergeCensuses(shards []*Census) (*Census, error) {
	if len(shards) == 0 {
		return nil, errors.New("there is nothing to merge")
	}
	first := shards[0]
	sum := &Census{Version: censusVersion, Target: first.Target, Population: first.Population, Width: first.Width, Shard: Shard{0, 1}}
	sum.Ones = make([]uint64, len(first.Ones))
	shards = slices.SortedFunc(slices.Values(shards), func(a, b *Census) int { return cmp.Compare(a.Shard.Index, b.Shard.Index) })
	for i, c := range shards {
		switch {
		case c.Version != censusVersion:
			return nil, fmt.Errorf("a count has version %d; this program reads version %d", c.Version, censusVersion)
		case c.Estimate != nil:
			return nil, errors.New("estimates cannot be merged")
		case c.Target != first.Target || c.Population != first.Population || len(c.Ones) != len(sum.Ones):
			return nil, fmt.Errorf("the counts differ: %q over %q, and %q over %q", first.Target, first.Population, c.Target, c.Population)
		case c.Shard.Count != first.Shard.Count || c.Shard.Index >= c.Shard.Count:
			return nil, fmt.Errorf("shard %d/%d is not one of %d", c.Shard.Index, c.Shard.Count, first.Shard.Count)
		case c.Shard.Index < i:
			return nil, fmt.Errorf("shard %d/%d is there twice", c.Shard.Index, c.Shard.Count)
		case c.Shard.Index > i:
			return nil, fmt.Errorf("shard %d/%d is missing", i, c.Shard.Count)
		}
		sum.Tried, sum.Valid = sum.Tried+c.Tried, sum.Valid+c.Valid
		for bit, n := range c.Ones {
			sum.Ones[bit] += n
		}
		sum.Multipliers = append(sum.Multipliers, c.Multipliers...)
	}
	if len(shards) < first.Shard.Count {
		return nil, fmt.Errorf("shard %d/%d is missing", len(shards), first.Shard.Count)
	}
	slices.Sort(sum.Multipliers)
	return sum, nil
}
