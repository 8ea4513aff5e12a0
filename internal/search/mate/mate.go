// Package mate proves the shortest mate in a position, or that there is none.
//
// The [Solver] is a depth-first search of an AND/OR tree, with no evaluation and no pruning that could
// err. A proof that a key is the only one, or the shortest, must refute every other move, so nearly all
// the work is in finding refutations, and the move ordering serves that. A [Hunt] settles for any mate.
package mate

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/framchess/fram/chess"
)

// MaxMoves is the longest mate that can be asked for.
const MaxMoves = 120

// Problem is what to prove. As in composition, repetitions and the 50-move rule do not count, unless
// Game is set.
type Problem struct {
	Position  chess.Position
	Moves     int          // the longest mate wanted
	Defending bool         // the side to move is the one to be mated
	Among     []chess.Move // if not empty, the only first moves to try
	Game      *chess.Game  // the game that led to Position
	AnyKey    bool         // stop at the first key
	MaxNodes  uint64       // 0 for no limit
	Threads   int          // 0 means 1

	// Progress, if set, hears from one goroutine at a time how many first moves have been settled in
	// the search for a mate of the given length.
	Progress func(moves, done, total int)
}

// Result is what has been proved.
type Result struct {
	Mate     int          // the shortest mate's length, or 0 if none was found
	Keys     []chess.Move // the first moves that mate so soon; empty when defending
	Cleared  int          // there is no mate in this many moves or fewer
	Complete bool         // no limit was reached: Keys are all, or there is no mate
	Nodes    uint64
}

// Solver keeps what it has proved from one problem to the next. The zero Solver keeps nothing, which
// suffices for short mates. It solves one problem at a time.
type Solver struct {
	table   table
	release func()
}

// New returns a Solver with a table of the given size. A full table costs time, never correctness.
func New(megabytes int) (*Solver, error) {
	table, release, err := newTable(megabytes)
	if err != nil {
		return nil, err
	}
	return &Solver{table, release}, nil
}

// Close frees the table.
func (s *Solver) Close() {
	if s.table != nil {
		s.table = nil
		s.release()
	}
}

// attempt is what the threads of one Solve share.
type attempt struct {
	Problem
	table table
	done  <-chan struct{}
	drawn []uint64 // positions that would stand for the third time
	salt  uint64   // keeps what depends on them apart in the table
	nodes atomic.Uint64
	spent atomic.Bool // a limit has been reached
}

func (s *Solver) newAttempt(ctx context.Context, p Problem) *attempt {
	a := &attempt{Problem: p, table: s.table, done: ctx.Done()}
	if p.Game == nil {
		return a
	}
	seen := map[uint64]int{}
	for ply := max(p.Game.Len()-min(p.Position.HalfmoveClock(), fiftyMoves), 0); ply <= p.Game.Len(); ply++ {
		earlier := p.Game.PositionAt(ply)
		seen[earlier.Key()]++
		if seen[earlier.Key()] == 2 {
			a.drawn = append(a.drawn, earlier.Key())
			a.salt += earlier.Key() * golden
		}
	}
	return a
}

// Solve tries each length in turn, until a limit is reached or ctx ends.
func (s *Solver) Solve(ctx context.Context, p Problem) Result {
	a := s.newAttempt(ctx, p)
	provers := make([]*prover, max(p.Threads, 1))
	for i := range provers {
		provers[i] = newProver(a)
	}
	moves := p.Position.LegalMoves()
	if len(p.Among) > 0 {
		moves = slices.DeleteFunc(moves, func(m chess.Move) bool { return !slices.Contains(p.Among, m) })
	}
	moves = provers[0].orderAttacks(&p.Position, moves, 0)

	result := Result{Complete: true}
	for n := 1; n <= min(p.Moves, MaxMoves) && result.Mate == 0 && result.Complete; n++ {
		round := newRound(a, slices.Clone(moves), n)
		round.run(provers)
		round.conclude(&result)
	}
	for _, w := range provers {
		result.Nodes += w.nodes
	}
	return result
}
