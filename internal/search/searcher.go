// Package search finds the best move: the tree search, its move ordering, its clock and its threads.
// search.go is the place to start reading.
package search

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/endgame"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/search/hashtable"
	"github.com/framchess/fram/internal/search/mate"
	"github.com/framchess/fram/internal/sys/memory"
	"github.com/framchess/fram/syzygy"
)

// Config says how to search.
type Config struct {
	Techniques    Technique
	Network       *nnue.Network // nil for the classic evaluation
	Threads       int           // 0 means 1
	YoungBrothers bool          // share one tree among the threads, in place of Lazy SMP
	Lines         int           // how many of the best moves get a score and a line; 0 means 1
	Contempt      int           // how much the side to move at the root dislikes a draw
	Tablebases    Tablebases
	Overhead      time.Duration
	Ponders       bool // the engine gets to think on the opponent's time
	Analysis      bool // search even a forced move
}

// Limits says when to stop. A zero field sets no limit.
type Limits struct {
	Depth     int
	Nodes     uint64
	SoftNodes uint64 // begin no iteration after this many
	Mate      int    // stop at a mate in this many moves
	MoveTime  time.Duration
	Clock     *Clock
	Moves     []chess.Move    // if any of these is legal, choose among them
	Ponder    <-chan struct{} // if set, the clock starts when it is closed
}

// Line is a root move's score and the play expected after it.
type Line struct {
	Moves           []chess.Move
	Score           int
	Bound           hashtable.Bound // none if the search was stopped before it had a score
	Depth, SelDepth int
}

// Report is the state of a search: either its lines, best first, or the root move being searched.
type Report struct {
	Lines         []Line
	Depth         int
	Nodes         uint64
	TablebaseHits uint64
	Elapsed       time.Duration
	OnClock       time.Duration // Elapsed less the time spent pondering
	HashPermille  int
	Current       chess.Move
	CurrentNumber int
}

// Searcher keeps what carries over from one search to the next. It runs one search at a time.
type Searcher struct {
	hash      *hashtable.Table
	megabytes int
	workers   []*worker
	promised  int // see proof
	guide     endgame.Guide
	hunts     [2]mate.Hunt
}

// New returns a Searcher with a hash table of the given size.
func New(megabytes int) (*Searcher, error) {
	hash, err := hashtable.New(megabytes)
	if err != nil {
		return nil, err
	}
	return &Searcher{hash: hash, megabytes: megabytes}, nil
}

// Resize replaces the hash table with an empty one. After an error the old one stays.
func (s *Searcher) Resize(megabytes int) error {
	hash, err := hashtable.New(megabytes)
	if err != nil {
		return err
	}
	// The threads make their evaluators when they first search, and a larger table must leave room for that.
	if megabytes > s.megabytes {
		if err := memory.CheckHeap(len(s.workers) * evaluatorMegabytes); err != nil {
			hash.Close()
			return fmt.Errorf("no room would be left to search: %w", err)
		}
	}
	s.hash.Close()
	s.hash = hash
	s.megabytes = megabytes
	hash.Clear()
	return nil
}

// Close frees the hash table.
func (s *Searcher) Close() { s.hash.Close() }

// Clear forgets all earlier searches.
func (s *Searcher) Clear() {
	s.hash.Clear()
	s.promised = 0
	s.hunts[chess.White].Forget()
	s.hunts[chess.Black].Forget()
	for _, w := range s.workers {
		*w.history = history{}
	}
}

// ThreadMegabytes is about the memory that a thread takes.
const ThreadMegabytes = 10 + evaluatorMegabytes

const evaluatorMegabytes = 2

// SetThreads makes the workers now, which Search would otherwise do on the clock.
func (s *Searcher) SetThreads(n int) {
	if n < len(s.workers) {
		s.workers = slices.Delete(s.workers, n, len(s.workers))
	}
	for len(s.workers) < n {
		s.workers = append(s.workers, &worker{
			id: len(s.workers), history: &memory.Make[history](1)[0], helper: helper{wake: make(chan struct{}, 1)},
		})
	}
}

// run is what the workers of one search share.
type run struct {
	Config
	limits     Limits
	hash       *hashtable.Table
	workers    []*worker
	game       *chess.Game
	root       chess.Position
	earlier    []uint64            // the keys before the root, oldest first
	moves      []chess.Move        // the root moves to choose among
	ranked     []syzygy.RankedMove // nil unless the root is in the tables
	restricted bool                // moves is not all of them
	lines      int
	sharing    bool // Young Brothers Wait is on
	crowded    bool // the workers take every processor
	progress   func(Report)
	timer      timer
	stop       atomic.Bool
	pool       pool
	proof      proof
	guide      *endgame.Guide
	hunts      *[2]mate.Hunt // by the side that would mate
}

// Search searches the game's current position, which must be valid, until a limit is reached or ctx
// ends. progress, which may be nil, is called on the caller's goroutine. With no legal move the one
// line that comes back has a score and no moves.
func (s *Searcher) Search(ctx context.Context, game *chess.Game, config Config, limits Limits,
	progress func(Report),
) Report {
	r := &run{Config: config, limits: limits, hash: s.hash, guide: &s.guide, hunts: &s.hunts, progress: progress}
	r.proof.promised = s.promised
	r.timer.set(&limits, &config)
	if progress == nil {
		r.progress = func(Report) {}
	}
	r.setRoot(ctx, game)
	if len(r.moves) == 0 {
		over := Report{Lines: []Line{{Score: -Mate * one(r.root.InCheck()), Bound: hashtable.Exact}}}
		r.progress(over)
		return over
	}
	s.SetThreads(max(config.Threads, 1))
	r.workers = s.workers
	r.sharing = config.YoungBrothers && len(r.workers) > 1
	r.crowded = len(r.workers) >= runtime.GOMAXPROCS(0)
	s.hash.NextSearch()
	r.startHunts()
	for _, w := range r.workers {
		w.prepare(r)
	}

	if limits.Ponder == nil {
		r.timer.arm()
	}
	r.stop.Store(ctx.Err() != nil)

	// The first worker searches on this goroutine. When it is done, so are the others.
	done := make(chan struct{})
	var wg sync.WaitGroup
	if ctx.Done() != nil || limits.Ponder != nil {
		wg.Go(func() { r.watch(ctx, done) })
	}
	for _, w := range r.workers[1:] {
		if r.sharing {
			wg.Go(w.serve)
		} else {
			wg.Go(w.deepen)
		}
	}
	r.workers[0].deepen()
	r.stop.Store(true)
	r.dismissHelpers()
	close(done)
	wg.Wait()
	s.promised = len(r.proof.line.Moves) / 2 * one(r.proof.shortest)

	for _, w := range r.workers {
		w.reported.Store(w.nodes)
	}
	report := r.workers[0].snapshot(r.elect())
	report.Lines[0].Moves = r.withReply(report.Lines[0].Moves)
	return report
}

// withReply gives a line of one move the table's answer to it, so that there is something to ponder.
func (r *run) withReply(moves []chess.Move) []chess.Move {
	if next, err := r.root.Play(moves[0]); err == nil && len(moves) == 1 && r.Ponders {
		if reply := r.hash.Probe(tableKey(&next)).Move(); next.IsLegal(reply) {
			return append(moves, reply)
		}
	}
	return moves
}

func (r *run) setRoot(ctx context.Context, game *chess.Game) {
	r.game = game
	r.root = game.Position()
	for ply := max(game.Len()-keysBeforeRoot, 0); ply < game.Len(); ply++ {
		p := game.PositionAt(ply)
		r.earlier = append(r.earlier, p.Key())
	}
	legal := r.root.LegalMoves()
	r.moves = slices.DeleteFunc(slices.Clone(legal), func(m chess.Move) bool { return !slices.Contains(r.limits.Moves, m) })
	if len(r.moves) == 0 {
		r.moves = legal
	}
	if len(legal) > 0 {
		r.rankRoot(ctx)
	}
	r.restricted = len(r.moves) < len(legal)
	r.lines = clamp(r.Lines, 1, len(r.moves))
}

// watch passes the end of pondering and of the context on to the workers.
func (r *run) watch(ctx context.Context, done <-chan struct{}) {
	for ponder := r.limits.Ponder; ; ponder = nil {
		select {
		case <-ponder:
			r.timer.arm()
		case <-ctx.Done():
			r.stop.Store(true)
			return
		case <-done:
			return
		}
	}
}

func (r *run) totalNodes() (nodes uint64) {
	for _, w := range r.workers {
		nodes += w.reported.Load()
	}
	return nodes
}

// snapshot reports the lines of the given worker, which must be w itself or have finished.
func (w *worker) snapshot(of *worker) Report {
	w.reported.Store(w.nodes)
	lines := w.proof.lead(of.bestLines())
	report := Report{
		Lines:         lines,
		Depth:         lines[0].Depth,
		Nodes:         w.totalNodes(),
		TablebaseHits: uint64(len(w.ranked)),
		Elapsed:       w.timer.elapsed(),
		OnClock:       w.timer.onClock(),
		HashPermille:  w.hash.Permille(),
	}
	for _, other := range w.workers {
		report.TablebaseHits += other.tablebaseHits.Load()
	}
	return report
}
