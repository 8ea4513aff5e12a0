package magic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/bits"
	"sync"
	"time"

	"github.com/framchess/fram/magic/internal/scan"
)

// Among more keys than this, a single multiplier that structure does not give at once will never come.
const manyKeys = 2000

// keySearch is the state of a search for keys.
type keySearch struct {
	Options
	problem Keys
	blank   *KeyHash // the keys and values
	set     *scan.Set
	start   time.Time
	file    *checkpoint
	best    *Table
	round   int // how many have found nothing better
}

// keyProgress is what a checkpoint keeps of a search for keys. Its table is without the keys.
type keyProgress struct {
	Round int    `json:"round"`
	Best  *Table `json:"best"`
}

// SearchKeys finds the smallest table that one multiplication can index, or else a table of two
// levels; the Scheme says which. It ends early when no smaller table is possible. If the context
// ends, it returns the best table so far.
func SearchKeys(ctx context.Context, k Keys, o Options) (*Table, error) {
	s, err := newKeySearch(k, o)
	if err != nil {
		return nil, err
	}
	if err := s.resume(); err != nil {
		return nil, err
	}
	step := s.halve
	if k.Smallest || len(k.Strings) > 0 {
		step = s.shrink
		if s.best == nil {
			s.best = s.firstCompact()
		}
	}
	if err := s.run(ctx, step); err != nil {
		return nil, err
	}
	if err := s.file.save(s.progress()); err != nil {
		return nil, err
	}
	if s.best == nil {
		s.best = s.twoLevel()
	}
	if err := s.best.Verify(); err != nil {
		return nil, fmt.Errorf("the search made a wrong table, which is a bug: %w", err)
	}
	return s.best, nil
}

func newKeySearch(k Keys, o Options) (*keySearch, error) {
	start := time.Now()
	h, err := k.hash()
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
	s := &keySearch{Options: o, problem: k, blank: h, set: h.set(k.Wide), start: start}
	if o.Checkpoint != "" {
		sum := crc32.ChecksumIEEE(fmt.Append(nil, k))
		s.file = newCheckpoint(o, fmt.Sprintf("a search for %d keys (checksum %08x)", h.Count, sum))
	}
	return s, nil
}

// table returns a table of the keys, with the multipliers, shift and pilots of h.
func (s *keySearch) table(scheme Scheme, entries int, h KeyHash) *Table {
	full := *s.blank
	full.Multiplier, full.Shift = h.Multiplier, h.Shift
	full.Second, full.Pilots = h.Second, h.Pilots
	t := &Table{Scheme: scheme, Entries: entries, Hash: &full}
	t.Version = t.keyVersion()
	return t
}

func (s *keySearch) progress() keyProgress {
	p := keyProgress{Round: s.round}
	if t := s.best; t != nil {
		bare := KeyHash{Multiplier: t.Hash.Multiplier, Shift: t.Hash.Shift, Second: t.Hash.Second, Pilots: t.Hash.Pilots}
		p.Best = &Table{Scheme: t.Scheme, Entries: t.Entries, Hash: &bare}
	}
	return p
}

func (s *keySearch) resume() error {
	var p keyProgress
	if err := s.file.load(&p); err != nil {
		return err
	}
	s.round = p.Round
	if p.Best == nil || p.Best.Hash == nil {
		return nil
	}
	s.best = s.table(p.Best.Scheme, p.Best.Entries, *p.Best.Hash)
	if err := s.best.Verify(); err != nil {
		return fmt.Errorf("%s: %w", s.Checkpoint, err)
	}
	return nil
}

// errSettled ends a search that more work would not improve.
var errSettled = errors.New("settled")

// run repeats a step, which returns a better table or nil, until the work or the time is spent.
func (s *keySearch) run(ctx context.Context, step func(context.Context) (*Table, error)) error {
	for ctx.Err() == nil && (s.Rounds == 0 || s.round < s.Rounds) {
		better, err := step(ctx)
		if better != nil {
			s.best = better
			s.round = 0
			// Among many keys, gains can follow each other for minutes.
			if err := s.saveIfDue(); err != nil {
				return err
			}
			continue
		}
		if ctx.Err() != nil || errors.Is(err, errSettled) {
			return nil
		}
		if err != nil {
			return err
		}
		s.round++
		done := s.spent(s.start)
		if s.Rounds > 0 {
			done = max(done, float64(s.round)/float64(s.Rounds))
		}
		if done >= 1 {
			return nil
		}
		s.Progress(done, s.status())
		if err := s.saveIfDue(); err != nil {
			return err
		}
	}
	return nil
}

func (s *keySearch) saveIfDue() error {
	if !s.file.due() {
		return nil
	}
	return s.file.save(s.progress())
}

func (s *keySearch) status() string {
	if s.best == nil {
		return "looking for a single multiplication"
	}
	return fmt.Sprintf("%d entries so far", s.best.Entries)
}

// widestBits returns the most bits that one multiplication may leave.
func (s *keySearch) widestBits() int {
	return cmp.Or(s.problem.MaxBits, bits.Len(uint(s.blank.Count-1))+3)
}

// halve spends a round on a table half as long as the best.
func (s *keySearch) halve(ctx context.Context) (*Table, error) {
	slotBits := s.widestBits()
	if s.best != nil {
		slotBits = bits.Len(uint(s.best.Entries)) - 2
	}
	if slotBits < s.set.Bits || s.round > 0 && s.blank.Count > manyKeys {
		return nil, errSettled
	}
	return s.findShifted(ctx, slotBits)
}

// findShifted spends a round on a table of 2^slotBits entries.
func (s *keySearch) findShifted(ctx context.Context, slotBits int) (*Table, error) {
	set := s.set.WithBits(slotBits)
	table := func(m uint64) *Table {
		scheme := Keys64
		if set.Form == scan.Mul32 {
			scheme = Keys32
		}
		return s.table(scheme, 1<<slotBits, KeyHash{Multiplier: Hex(m), Shift: set.Form.Width() - slotBits})
	}
	tester := scan.NewTester(set)
	for shift := range set.Form.Width() { // keys that count up need only a shift
		if s.round == 0 && tester.Valid(1<<shift) {
			return table(1 << shift), nil
		}
	}
	return s.first(ctx, jobsPerRound, func(i int) (*Table, error) {
		device, job := s.shiftedJob(set, i)
		result, err := scanChecked(device, set, job)
		if err != nil || len(result.Hits) == 0 {
			return nil, err
		}
		return table(result.Hits[0]), nil
	})
}

const jobsPerRound = 16

// shiftedJob returns part i of a round, and who does it.
func (s *keySearch) shiftedJob(set *scan.Set, i int) (Device, scan.Job) {
	// A trial takes about as many steps as the square root of the slots.
	job := scan.Job{Kind: scan.Uniform, Count: 1 << 20 >> (set.Bits / 2), MaxScore: scan.AnyScore, Keep: 1, Stop: true}
	job.Seed = s.random(set.Bits, s.round, i).Next()
	if i%4 == 3 {
		job.Kind = scan.Draw
	} else if set.Narrow() {
		job.Kind = scan.Sweep
		job.Base = uint32(job.Seed)
		job.Step = sweepStep
		job.Count = 1 << 20
	}
	if s.Device != nil && set.Bits <= scan.MaxDeviceBits && i >= jobsPerRound-2 {
		job.Count <<= 8
		return s.Device, job
	}
	return scan.CPU{}, job
}

// first returns the table of the lowest of n tries that gives one, so threads do not change the result.
func (s *keySearch) first(ctx context.Context, n int, try func(i int) (*Table, error)) (*Table, error) {
	var mu sync.Mutex
	var found *Table
	lowest := n
	err := parallel(ctx, s.Threads, uint64(n), func(i uint64) error {
		mu.Lock()
		late := lowest < int(i)
		mu.Unlock()
		if late {
			return nil
		}
		t, err := try(int(i))
		mu.Lock()
		defer mu.Unlock()
		if t != nil && int(i) < lowest {
			found, lowest = t, int(i)
		}
		return err
	})
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	return found, err
}
