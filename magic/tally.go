package magic

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/framchess/fram/magic/internal/scan"
)

// tally adds up the chunks of a census in their order, so that one number says where to resume.
type tally struct {
	Options
	set  *scan.Set
	keep int // the most multipliers to list
	file *checkpoint
	// share returns the fraction of the work that is done.
	share func() float64

	mu  sync.Mutex
	sum tallied
}

// tallied is what a checkpoint keeps of a census.
type tallied struct {
	Tried uint64     `json:"tried"`
	Valid uint64     `json:"valid"`
	Ones  [64]uint64 `json:"ones"`
	Hits  []uint64   `json:"hits"`
}

// errEnough ends a census whose share has reached 1.
var errEnough = errors.New("enough")

// run tries the multipliers of the jobs, less those that an earlier run has tried. If it is cut
// short it saves the sum; a finished census needs no checkpoint.
func (t *tally) run(ctx context.Context, device Device, chunk uint64, jobs ...scan.Job) error {
	if err := t.file.load(&t.sum); err != nil {
		return err
	}
	skip := t.sum.Tried
	for _, job := range jobs {
		done := min(skip, job.Count)
		skip -= done
		job.First += done
		job.Count -= done
		err := t.runJob(ctx, device, chunk, job)
		if errors.Is(err, errEnough) {
			break
		}
		if err != nil {
			return errors.Join(err, t.file.save(t.sum))
		}
	}
	return t.file.remove()
}

func (t *tally) runJob(ctx context.Context, device Device, chunk uint64, whole scan.Job) error {
	type finished struct {
		scan.Result
		tried uint64
	}
	early := map[uint64]finished{} // chunks that wait for one before them
	var next uint64
	return parallel(ctx, t.Threads, (whole.Count+chunk-1)/chunk, func(i uint64) error {
		job := whole
		job.First += i * chunk
		job.Count = min(chunk, whole.Count-i*chunk)
		job.MaxScore = scan.AnyScore
		job.Tally = true
		t.mu.Lock()
		// Even a bare count brings back a few multipliers, for the CPU to check.
		job.Keep = max(16, min(t.keep-len(t.sum.Hits), int(job.Count)))
		t.mu.Unlock()
		result, err := scanChecked(device, t.set, job)
		if err != nil {
			return err
		}
		t.mu.Lock()
		defer t.mu.Unlock()
		early[i] = finished{result, job.Count}
		for ; early[next].tried > 0; next++ {
			t.add(early[next].Result, early[next].tried)
			delete(early, next)
		}
		return t.report()
	})
}

func (t *tally) add(result scan.Result, tried uint64) {
	sum := scan.Result{Valid: t.sum.Valid, Ones: t.sum.Ones, Hits: t.sum.Hits}
	sum.Add(result, t.keep)
	t.sum = tallied{t.sum.Tried + tried, sum.Valid, sum.Ones, sum.Hits}
}

func (t *tally) report() error {
	done := t.share()
	t.Progress(min(done, 1), fmt.Sprintf("%d valid", t.sum.Valid))
	switch {
	case done >= 1 && t.sum.Tried > 0:
		return errEnough
	case t.file.due():
		return t.file.save(t.sum)
	}
	return nil
}

// fill puts the sums into a census.
func (t *tally) fill(c *Census) {
	c.Tried = t.sum.Tried
	c.Valid = t.sum.Valid
	c.Ones = t.sum.Ones[:c.Width]
}
