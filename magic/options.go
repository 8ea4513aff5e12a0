package magic

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/framchess/fram/internal/sys/shard"
	"github.com/framchess/fram/magic/internal/scan"
)

// Options says how to run a search or a count. The zero value uses every core.
type Options struct {
	// Time limits a search by the clock. If it, Rounds and Passes are all zero, it is 30 seconds
	// for sliders and 5 for keys.
	Time time.Duration
	// Rounds and Passes limit the two stages of a search by their work. Without a Time or a
	// Device, the same Seed, Threads, Rounds and Passes give the same table on every machine.
	// Rounds includes those that the Store has had.
	Rounds, Passes int
	Seed           uint64
	Threads        int // zero means one for each core
	Shard          Shard
	// Device tests multipliers in bulk beside the CPU. Package magic/gpu supplies one.
	Device Device

	// PostMask packs sliders so that each entry must be ANDed with the attacks on an empty board.
	PostMask bool
	// Refits is how many times each pass searches for a multiplier that fits the present packing of
	// rooks and bishops. Zero means 50 if there is a Time, and else none.
	Refits int
	// Store is a file that keeps a slider search's candidates and its best table. A search
	// starts from it if it exists, and saves it as it goes.
	Store string
	// StoreBytes caps the store's size, by leaving out the worst candidates. Zero means 64 MiB.
	StoreBytes int
	// Checkpoint is a file that keeps the progress of a search for keys, a count, an enumeration or
	// an estimate. The work starts from it if it exists. A finished census removes it.
	Checkpoint string

	// Progress, if not nil, is told what fraction of the work is done, and how it stands.
	// Calls do not overlap.
	Progress func(done float64, status string)
}

// Device is an accelerator. Its methods are not public API.
type Device interface{ scan.Device }

// Shard is part Index, from 0, of work that is split Count ways. The zero value is all of it.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// part returns the shard's range among n items.
func (s Shard) part(n uint64) (first, count uint64) { return shard.Shard(s).Range(n) }

// complete checks o and fills in its defaults.
func (o Options) complete(usualTime time.Duration) (Options, error) {
	o.Shard.Count = cmp.Or(o.Shard.Count, 1)
	if !shard.Shard(o.Shard).Valid() {
		return o, errorf(ErrArgument, "there is no shard %d/%d", o.Shard.Index, o.Shard.Count)
	}
	if o.Time < 0 || o.Rounds < 0 || o.Passes < 0 || o.Refits < 0 || o.Threads < 0 || o.StoreBytes < 0 {
		return o, errorf(ErrArgument, "time, rounds, passes, refits, threads and store size cannot be negative")
	}
	if o.Time == 0 && o.Rounds == 0 && o.Passes == 0 {
		o.Time = usualTime
	}
	o.Threads = min(cmp.Or(o.Threads, runtime.GOMAXPROCS(0)), 1024)
	o.StoreBytes = cmp.Or(o.StoreBytes, 64<<20)
	if o.Progress == nil {
		o.Progress = func(float64, string) {}
	}
	return o, nil
}

// spent returns the fraction of the time limit that has passed since start, or 0 if there is none.
func (o *Options) spent(start time.Time) float64 {
	if o.Time == 0 {
		return 0
	}
	return float64(time.Since(start)) / float64(o.Time)
}

// scanChecked runs a job, and checks on the CPU whatever another device returns.
func scanChecked(device Device, set *scan.Set, job scan.Job) (scan.Result, error) {
	result, err := device.Scan(set, job)
	if err != nil {
		return scan.Result{}, withKind(ErrDevice, err)
	}
	if _, isCPU := device.(scan.CPU); isCPU {
		return result, nil
	}
	tester := scan.NewTester(set)
	for _, m := range result.Hits {
		if !tester.Valid(m) {
			return scan.Result{}, errWrongResult(device, m)
		}
	}
	return result, nil
}

func errWrongResult(device Device, m uint64) error {
	return errorf(ErrDevice, "%s reported the multiplier %#x, which the CPU finds invalid", device.Name(), m)
}

// random returns the generator for one piece of work.
func (o *Options) random(path ...int) *scan.Random {
	x := scan.Mix(scan.Mix(o.Seed) + uint64(o.Shard.Index))
	for _, n := range path {
		x = scan.Mix(x + 1 + uint64(n))
	}
	r := scan.Random(x)
	return &r
}

// parallel calls do for 0 to n-1, until one call fails or the context ends.
func parallel(ctx context.Context, threads int, n uint64, do func(i uint64) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var next, done atomic.Uint64
	var workers sync.WaitGroup
	for range threads {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < n && ctx.Err() == nil; i = next.Add(1) - 1 {
				if err := do(i); err != nil {
					cancel(err)
					return
				}
				done.Add(1)
			}
		})
	}
	workers.Wait()
	if done.Load() == n {
		return nil
	}
	return context.Cause(ctx)
}
