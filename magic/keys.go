package magic

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"math/bits"
	"slices"
	"sync"
	"time"

	"github.com/framchess/fram/magic/internal/scan"
)

// MaxKeys is the size of the largest set of keys.
const MaxKeys = 1_000_000

// Keys is the problem of hashing a fixed set of integers. Keys with equal values may share a slot.
type Keys struct {
	Keys []uint64
	// Values has one for each key. If it is nil, a key's value is its position in Keys.
	Values []uint64
	// Wide asks for a 64-bit multiplication even if every key fits 32 bits.
	Wide bool
	// MaxBits is the most bits that a single multiplication may leave before the search takes a
	// second level. Zero allows three more than it takes to number the keys.
	MaxBits int
}

const maxKeyBits = 24

// complete checks k and returns its keys as a set with the fewest conceivable bits.
func (k *Keys) complete() (*scan.Set, error) {
	switch n := len(k.Keys); {
	case n == 0:
		return nil, errorf(ErrArgument, "there are no keys")
	case n > MaxKeys:
		return nil, errorf(ErrArgument, "there are %d keys; the limit is %d", n, MaxKeys)
	case k.Values != nil && len(k.Values) != n:
		return nil, errorf(ErrArgument, "there are %d keys but %d values", n, len(k.Values))
	case k.MaxBits < 0 || k.MaxBits > maxKeyBits:
		return nil, errorf(ErrArgument, "bits must be from 1 to %d, not %d", maxKeyBits, k.MaxBits)
	}
	if k.Values == nil {
		for i := range k.Keys {
			k.Values = append(k.Values, uint64(i))
		}
	}
	var keys, values []uint64
	first := make(map[uint64]int, len(k.Keys))
	for i, key := range k.Keys {
		if j, seen := first[key]; !seen {
			first[key] = i
			keys = append(keys, key)
			values = append(values, k.Values[i])
		} else if k.Values[j] != k.Values[i] {
			return nil, errorf(ErrArgument, "key %d has the value %d at position %d and %d at position %d", key, k.Values[j], j, k.Values[i], i)
		}
	}
	k.Keys, k.Values = keys, values
	form := scan.Mul32
	if k.Wide || slices.Max(keys)>>32 != 0 {
		form = scan.Mul64
	}
	set := scan.NewSet(form, 1, keys, values)
	set.Bits = max(1, bits.Len(uint(len(set.Sizes)-1)))
	return set, nil
}

// Target returns the keys as a target with slots of the given width. Zero means the fewest bits
// that number the distinct values.
func (k Keys) Target(slotBits int) (*Target, error) {
	k.MaxBits = slotBits
	set, err := k.complete()
	if err != nil {
		return nil, err
	}
	set.Bits = cmp.Or(slotBits, set.Bits)
	sum := crc32.ChecksumIEEE(fmt.Append(nil, set.Keys, set.Classes))
	return &Target{fmt.Sprintf("%d keys (checksum %08x), %d-bit product, %d bits", len(set.Keys), sum, set.Form.Width(), set.Bits), set}, nil
}

// SearchKeys finds the smallest table that one multiplication can index, or else a table of two
// levels; the Scheme says which. It ends early when no smaller table is possible, and when it
// takes two levels. If the context ends, it returns the best table so far.
func SearchKeys(ctx context.Context, k Keys, o Options) (*Table, error) {
	start := time.Now()
	set, err := k.complete()
	if err != nil {
		return nil, err
	}
	o, err = o.complete(5 * time.Second)
	if err != nil {
		return nil, err
	}
	if o.Time == 0 {
		o.Rounds = cmp.Or(o.Rounds, 1)
	}
	t := &Table{Version: tableVersion, Scheme: Keys64, Hash: &KeyHash{}}
	if set.Form == scan.Mul32 {
		t.Scheme = Keys32
	}
	for i := range k.Keys {
		t.Hash.Keys, t.Hash.Values = append(t.Hash.Keys, Hex(k.Keys[i])), append(t.Hash.Values, Hex(k.Values[i]))
	}
	// Each success asks for one bit fewer. A round is the work spent on a width in vain.
	slotBits := cmp.Or(k.MaxBits, bits.Len(uint(len(k.Keys)-1))+3)
	for round := 0; slotBits >= set.Bits && ctx.Err() == nil; {
		m, found, err := findSingle(ctx, set.WithBits(slotBits), round, &o)
		if err != nil && ctx.Err() == nil {
			return nil, err
		}
		if found {
			t.Entries = 1 << slotBits
			t.Hash.Multiplier = Hex(m)
			t.Hash.Shift = set.Form.Width() - slotBits
			slotBits, round = slotBits-1, 0
			continue
		}
		round++
		done := 0.0
		if o.Time > 0 {
			done = float64(time.Since(start)) / float64(o.Time)
		}
		if o.Rounds > 0 {
			done = max(done, float64(round)/float64(o.Rounds))
		}
		// Among many keys, a multiplier that structure does not give at once will never come.
		if done >= 1 || len(k.Keys) > 2000 {
			break
		}
		o.Progress(done, fmt.Sprintf("trying %d entries", 1<<slotBits))
	}
	if t.Entries == 0 {
		t.addSecondLevel(o.random(-1))
	}
	if err := t.Verify(); err != nil {
		return nil, fmt.Errorf("the search made a wrong table, which is a bug: %w", err)
	}
	return t, nil
}

// findSingle spends one round on a set, and returns the first valid multiplier in the round's order.
func findSingle(ctx context.Context, set *scan.Set, round int, o *Options) (m uint64, found bool, err error) {
	tester := scan.NewTester(set)
	for shift := range set.Form.Width() { // keys that count up need only a shift
		if round == 0 && tester.Valid(1<<shift) {
			return 1 << shift, true, nil
		}
	}
	const jobs = 16
	var mu sync.Mutex
	first := uint64(jobs)
	err = parallel(ctx, o.Threads, jobs, func(i uint64) error {
		// A trial takes about as many steps as the square root of the slots.
		job := scan.Job{Kind: scan.Uniform, Count: 1 << 20 >> (set.Bits / 2), MaxScore: scan.AnyScore, Keep: 1}
		job.Seed = o.random(set.Bits, round, int(i)).Next()
		device := Device(scan.CPU{})
		if i%4 == 3 {
			job.Kind = scan.Draw
		} else if set.Narrow() {
			job.Kind = scan.Sweep
			job.Base = uint32(job.Seed)
			job.Step = sweepStep
			job.Count = 1 << 20
		}
		if o.Device != nil && set.Bits <= scan.MaxDeviceBits && i >= jobs-2 {
			device, job.Count = o.Device, job.Count<<8
		}
		mu.Lock()
		late := first < i
		mu.Unlock()
		if late {
			return nil
		}
		job.Stop = true
		result, err := device.Scan(set, job)
		if err != nil || len(result.Hits) == 0 {
			return withKind(ErrDevice, err)
		}
		mu.Lock()
		defer mu.Unlock()
		if !tester.Valid(result.Hits[0]) {
			return errWrongResult(device, result.Hits[0])
		}
		if i < first {
			first, m = i, result.Hits[0]
		}
		return nil
	})
	return m, first < jobs, err
}
