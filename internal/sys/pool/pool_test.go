package pool

import (
	"context"
	"errors"
	"slices"
	"testing"
)

type thing struct{ closed bool }

func (t *thing) Close() error {
	t.closed = true
	return nil
}

func TestPoolOpensOnlyWhatItNeeds(t *testing.T) {
	var opened []*thing
	p, _ := New(2, func() (*thing, error) {
		opened = append(opened, &thing{})
		return opened[len(opened)-1], nil
	})
	for range 3 {
		_ = p.With(t.Context(), func(*thing) error { return nil })
	}
	if len(opened) != 1 {
		t.Errorf("three loans in turn opened %d items", len(opened))
	}

	first, _ := p.Borrow(t.Context(), nil)
	second, _ := p.Borrow(t.Context(), nil)
	impatient := errors.New("impatient")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(impatient)
	if _, err := p.Borrow(ctx, nil); err != impatient || first == second {
		t.Errorf("a third loan from a pool of two: %v", err)
	}
	p.Return(first)
	p.Return(second)

	got, _ := p.Borrow(t.Context(), func(item *thing) bool { return item == first })
	if got != first {
		t.Error("the preferred item was passed over")
	}
	p.Return(got)
	p.Close()
	if !first.closed || !second.closed {
		t.Error("an item was left open")
	}
}

func TestFailedOpenFreesItsPlace(t *testing.T) {
	var failure error
	p, _ := New(2, func() (*thing, error) { return &thing{}, failure })
	first, _ := p.Borrow(t.Context(), nil)
	failure = errors.New("no memory")
	for range 2 {
		if _, err := p.Borrow(t.Context(), nil); err != failure {
			t.Errorf("got %v", err)
		}
	}
	p.Return(first)
	p.Close()
}

func TestQueueKeepsOrderAndStopsAtAFailure(t *testing.T) {
	failure := errors.New("job 3 failed")
	secondDone := make(chan struct{})
	var delivered []int
	q := NewQueue(t.Context(), 3)
	for i := range 10 {
		_ = q.Add(func(ctx context.Context) (func() error, error) {
			switch {
			case i == 0:
				<-secondDone
			case i == 1:
				close(secondDone)
			case i == 3:
				return nil, failure
			case i > 3:
				<-ctx.Done()
			}
			return func() error {
				delivered = append(delivered, i)
				return nil
			}, nil
		})
	}
	if err := q.Wait(); err != failure || !slices.Equal(delivered, []int{0, 1, 2}) {
		t.Errorf("delivered %v, then %v", delivered, err)
	}
}
