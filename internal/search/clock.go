package search

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/framchess/fram/chess"
)

// Clock is the mover's clock.
type Clock struct {
	Remaining, Increment time.Duration
	MovesToGo            int // to the next time control; 0 if there is none
}

const forever = time.Duration(math.MaxInt64)

// budget returns the time to aim for and the time never to exceed. overhead is lost on every move.
func (c Clock) budget(overhead time.Duration) (target, limit time.Duration) {
	const longest = 1000 * time.Hour // keeps the sums below from overflowing
	left := min(max(c.Remaining-overhead, 0), longest)
	increment := min(max(c.Increment, 0), longest)
	horizon, share := 40, float64(timeShare)/10000
	if c.MovesToGo > 0 {
		horizon = min(c.MovesToGo, horizon)
		share = max(share*0.75, 0.9/float64(horizon))
	} else if increment == 0 {
		share *= 0.7
	}
	// Later moves lose the overhead too, and what the increment does not cover must be put by.
	lost := max(overhead-increment, 0)
	spare := max(left-time.Duration(horizon-1)*lost, 0)
	if c.MovesToGo == 0 {
		// Beyond a margin of safety, an overhead is real lag, which must be paid to the end of a long game.
		const margin, longGame = 10 * time.Millisecond, 160
		spare -= time.Duration(longGame-horizon) * max(lost-margin, 0)
		spare = max(spare, left/20) // the horizon is only a guess
	}
	target = time.Duration(float64(spare)*share) + max(increment-overhead/2, 0)*time.Duration(timeIncrement)/100
	limit = min(5*target, spare*3/4)
	return min(target, limit*3/4), limit
}

// timer measures one search against its budget. While pondering nothing runs out.
type timer struct {
	start         time.Time
	target, limit time.Duration
	deadline      atomic.Int64 // since start
	armed         atomic.Int64 // when the mover's clock started, since start
	satisfied     atomic.Bool  // the search would have stopped, had it not been pondering
}

func (t *timer) set(l *Limits, c *Config) {
	overhead := c.Overhead
	t.start = time.Now()
	t.target = forever
	t.limit = forever
	if l.Clock != nil {
		t.target, t.limit = l.Clock.budget(overhead)
		if c.Ponders {
			t.target = t.target / 100 * time.Duration(timePonder) // some moves will come free
		}
	}
	if l.MoveTime > 0 {
		t.limit = min(t.limit, max(l.MoveTime-overhead, l.MoveTime/2))
	}
	t.deadline.Store(int64(forever))
	t.armed.Store(int64(forever))
}

// arm starts the mover's clock. Time spent pondering counts toward the target but not the limit.
func (t *timer) arm() {
	t.armed.Store(int64(t.elapsed()))
	if t.limit != forever {
		t.deadline.Store(int64(t.elapsed() + t.limit))
	}
}

func (t *timer) elapsed() time.Duration { return time.Since(t.start) }

// onClock is the time that the mover's clock has run.
func (t *timer) onClock() time.Duration { return max(t.elapsed()-time.Duration(t.armed.Load()), 0) }

func (t *timer) expired() bool {
	deadline := time.Duration(t.deadline.Load())
	return deadline != forever && (t.satisfied.Load() || t.elapsed() >= deadline)
}

// enough reports whether the search has had its target, stretched by scale, and may stop.
func (t *timer) enough(scale float64) bool {
	t.satisfied.Store(float64(t.elapsed()) >= float64(t.target)*scale)
	return t.expired()
}

// pace follows a search from one iteration to the next, to judge how hard the choice is.
type pace struct {
	move   chess.Move
	stable int // iterations since the best move changed
	trend  int // a slow average of the score
}

// update returns the share of the target to spend: more when the best move is new, when its score is
// falling and when its rivals took many nodes to refute.
func (p *pace) update(best *rootMove, depth int, nodes uint64) float64 {
	p.stable++
	if best.move != p.move {
		p.move, p.stable = best.move, 0
	}
	fall := p.trend - best.score
	p.trend = (2*p.trend + best.score) / 3
	if depth < 5 {
		p.trend = best.score // the first iterations swing too much to judge by
		return 1
	}
	stability := (float64(timeStable) + float64(timeUnstable)/float64(1+p.stable)) / 100
	trend := 1 + float64(clamp(fall, -30, 100)*timeFall)/10000
	share := float64(best.nodes) / float64(max(nodes, 1))
	return stability * trend * (float64(timeNodeBase) - float64(timeNodeSlope)*share) / 100
}
