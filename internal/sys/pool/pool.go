// Package pool shares a few costly things, such as engines, among many jobs, and hands the results of
// those jobs back in order.
package pool

import (
	"context"
	"io"
	"slices"
	"sync"
)

// Pool lends each of its items to one job at a time. It opens them as they are needed.
type Pool[T io.Closer] struct {
	open  func() (T, error)
	loans chan struct{} // holds a value for each item on loan

	mutex sync.Mutex
	idle  []T
}

// New returns a pool of up to size items, and at least one. It opens the first now, so that a wrong
// setting shows before any work starts.
func New[T io.Closer](size int, open func() (T, error)) (*Pool[T], error) {
	first, err := open()
	if err != nil {
		return nil, err
	}
	return &Pool[T]{open: open, loans: make(chan struct{}, max(size, 1)), idle: []T{first}}, nil
}

// Of returns a pool that lends one item.
func Of[T io.Closer](item T) *Pool[T] {
	return &Pool[T]{loans: make(chan struct{}, 1), idle: []T{item}}
}

// Size returns how many items can be on loan at once.
func (p *Pool[T]) Size() int { return cap(p.loans) }

// With lends an item to use, once one is free.
func (p *Pool[T]) With(ctx context.Context, use func(T) error) error {
	item, err := p.Borrow(ctx, nil)
	if err != nil {
		return err
	}
	defer p.Return(item)
	return use(item)
}

// Start waits for an item, and adds to the queue a job that uses it. Jobs so start in their order.
func (p *Pool[T]) Start(q *Queue, job func(context.Context, T) (deliver func() error, err error)) error {
	item, err := p.Borrow(q.ctx, nil)
	if err != nil {
		return err
	}
	err = q.Add(func(ctx context.Context) (func() error, error) {
		defer p.Return(item)
		return job(ctx, item)
	})
	if err != nil {
		p.Return(item)
	}
	return err
}

// Borrow waits for an item, or fails with the cause of ctx's end. Among the idle items it takes one
// that prefer accepts, if it can. Prefer may be nil.
func (p *Pool[T]) Borrow(ctx context.Context, prefer func(T) bool) (item T, err error) {
	select {
	case p.loans <- struct{}{}:
	case <-ctx.Done():
		return item, context.Cause(ctx)
	}
	item, found := p.takeIdle(prefer)
	if found {
		return item, nil
	}
	item, err = p.open()
	if err != nil {
		<-p.loans
	}
	return item, err
}

func (p *Pool[T]) takeIdle(prefer func(T) bool) (item T, found bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return item, false
	}
	chosen := len(p.idle) - 1
	for i, candidate := range p.idle {
		if prefer != nil && prefer(candidate) {
			chosen = i
		}
	}
	item = p.idle[chosen]
	p.idle = slices.Delete(p.idle, chosen, chosen+1)
	return item, true
}

// Return ends a loan.
func (p *Pool[T]) Return(item T) {
	p.mutex.Lock()
	p.idle = append(p.idle, item)
	p.mutex.Unlock()
	<-p.loans
}

// Close waits for every loan to end, and closes the items. Call it once.
func (p *Pool[T]) Close() {
	for range p.Size() {
		p.loans <- struct{}{}
	}
	for _, item := range p.idle {
		_ = item.Close()
	}
	p.idle = nil
}
