// Package perft counts the paths of legal moves from a position, the standard test of a move generator.
package perft

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/framchess/fram/chess"
)

// The limits of a Counter.
const (
	MaxDepth   = 63
	MaxThreads = 1024
	MaxHashMB  = 1 << 16
)

// Options says how to count. The zero value is one thread and no hash.
type Options struct {
	Threads int
	HashMB  int
	// ListLeaves lists the moves of the last ply, where otherwise they are only counted.
	ListLeaves bool
}

// Counter counts paths, and keeps its hash table from one count to the next.
type Counter struct {
	options  Options
	table    table
	release  func()
	progress func(done, total int) // if set, hears from any goroutine how many subtrees are counted
}

// New returns a Counter, or an error if an option is out of range or the memory cannot be had.
func New(o Options) (*Counter, error) {
	if o.Threads < 0 || o.Threads > MaxThreads {
		return nil, fmt.Errorf("want 1 to %d threads, not %d", MaxThreads, o.Threads)
	}
	if o.HashMB < 0 || o.HashMB > MaxHashMB {
		return nil, fmt.Errorf("want a hash of 0 to %d MB, not %d", MaxHashMB, o.HashMB)
	}
	table, release, err := newTable(o.HashMB)
	if err != nil {
		return nil, fmt.Errorf("hash: %w", err)
	}
	return &Counter{options: o, table: table, release: release}, nil
}

// Close frees the hash table.
func (c *Counter) Close() {
	c.table = nil
	c.release()
}

// Branch is the number of paths that start with one move.
type Branch struct {
	Move  chess.Move
	Nodes uint64
}

// Count returns the number of paths of depth plies.
func (c *Counter) Count(ctx context.Context, pos chess.Position, depth int) (uint64, error) {
	if depth == 0 {
		return 1, nil
	}
	branches, err := c.Divide(ctx, pos, depth)
	return Total(branches), err
}

// Total adds up the branches.
func Total(branches []Branch) (nodes uint64) {
	for _, b := range branches {
		nodes += b.Nodes
	}
	return nodes
}

// job is a subtree that one thread counts.
type job struct {
	pos           chess.Position
	depth, branch int
}

// Divide returns the count below each legal move, in the order of their UCI names.
func (c *Counter) Divide(ctx context.Context, pos chess.Position, depth int) ([]Branch, error) {
	if depth < 1 || depth > MaxDepth {
		return nil, fmt.Errorf("want a depth from 1 to %d, not %d", MaxDepth, depth)
	}
	moves := pos.LegalMoves()
	slices.SortFunc(moves, func(a, b chess.Move) int { return cmp.Compare(a.String(), b.String()) })
	branches := make([]Branch, len(moves))
	var jobs []job
	for i, m := range moves {
		branches[i].Move = m
		next := pos
		next.Make(m)
		if depth < 5 {
			jobs = append(jobs, job{next, depth - 1, i})
			continue
		}
		// Splitting one ply further keeps many threads busy to the end.
		for reply := range next.Moves() {
			jobs = append(jobs, job{next, depth - 2, i})
			jobs[len(jobs)-1].pos.Make(reply)
		}
	}
	for i, nodes := range c.run(ctx, jobs) {
		branches[jobs[i].branch].Nodes += nodes
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return branches, nil
}

func (c *Counter) run(ctx context.Context, jobs []job) []uint64 {
	counts := make([]uint64, len(jobs))
	var taken, done atomic.Int64
	var threads sync.WaitGroup
	for range min(max(1, c.options.Threads), len(jobs)) {
		threads.Go(func() {
			w := newWalker(c, ctx.Done(), jobs[0].depth)
			for i := taken.Add(1) - 1; i < int64(len(jobs)) && !w.stopped(); i = taken.Add(1) - 1 {
				counts[i] = w.count(&jobs[i].pos, jobs[i].depth)
				if c.progress != nil {
					c.progress(int(done.Add(1)), len(jobs))
				}
			}
		})
	}
	threads.Wait()
	return counts
}
