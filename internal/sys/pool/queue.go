package pool

import "context"

// Job works in the background, and returns the step that delivers its result.
type Job func(context.Context) (deliver func() error, err error)

// Queue runs jobs at the same time, and delivers their results one at a time, in the order in which
// the jobs were added. The first failure cancels the later jobs, whose results are dropped.
type Queue struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	pending chan chan func() error
	failure chan error
}

// NewQueue returns a queue that holds up to limit undelivered jobs. The caller must call Wait.
func NewQueue(ctx context.Context, limit int) *Queue {
	ctx, cancel := context.WithCancelCause(ctx)
	q := &Queue{
		ctx:     ctx,
		cancel:  cancel,
		pending: make(chan chan func() error, max(limit-1, 0)), // one more is being waited for
		failure: make(chan error, 1),
	}
	go q.deliverAll()
	return q
}

// Add starts a job once there is room. After a failure, or the context's end, it returns the cause
// and starts nothing.
func (q *Queue) Add(job Job) error {
	if err := context.Cause(q.ctx); err != nil {
		return err
	}
	done := make(chan func() error, 1)
	q.pending <- done
	go func() {
		deliver, err := job(q.ctx)
		if err != nil {
			deliver = func() error { return err }
		}
		done <- deliver
	}()
	return nil
}

// Cancel tells the running jobs to stop.
func (q *Queue) Cancel() { q.cancel(nil) }

// Wait lets every job end, and returns the first failure.
func (q *Queue) Wait() error {
	close(q.pending)
	defer q.Cancel()
	return <-q.failure
}

func (q *Queue) deliverAll() {
	var err error
	for done := range q.pending {
		deliver := <-done
		if err == nil {
			err = deliver()
		}
		if err != nil {
			q.cancel(err)
		}
	}
	q.failure <- err
}
