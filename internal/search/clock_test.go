package search

import (
	"math"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
)

// Even a player who always runs to the limit, and loses the whole overhead, must not lose on time.
func TestClockLastsTheGame(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		base, increment, overhead time.Duration
		period, moves             int
	}{
		{1000 * ms, 10 * ms, 10 * ms, 0, 300},
		{2000 * ms, 0, 10 * ms, 40, 200},
		{60_000 * ms, 0, 10 * ms, 1, 50},
		{20_000 * ms, 0, 100 * ms, 0, 40},
		{0, 1000 * ms, 10 * ms, 0, 100},
	} {
		left := c.base + c.increment
		for move := range c.moves {
			clock := Clock{Remaining: left, Increment: c.increment}
			if c.period > 0 {
				clock.MovesToGo = c.period - move%c.period
			}
			target, limit := clock.budget(c.overhead)
			left -= limit + c.overhead
			if left < 0 || target > limit {
				t.Fatalf("%+v, move %d: target %v, limit %v, left %v", c, move+1, target, limit, left)
			}
			left += c.increment
			if clock.MovesToGo == 1 {
				left += c.base
			}
		}
	}
}

// Lag alone would use up these clocks in 200 moves.
func TestLagLeavesTimeForALongGame(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct{ base, increment, lag time.Duration }{
		{20_000 * ms, 0, 100 * ms},
		{60_000 * ms, 0, 300 * ms},
		{30_000 * ms, 100 * ms, 250 * ms},
	} {
		left := c.base
		for move := range 150 {
			target, _ := Clock{Remaining: left, Increment: c.increment}.budget(c.lag)
			left -= target + c.lag
			if left < 0 {
				t.Fatalf("%+v: out of time at move %d", c, move+1)
			}
			left += c.increment
		}
	}
}

func TestClockExtremes(t *testing.T) {
	if _, limit := (Clock{Remaining: -time.Second, Increment: time.Minute}).budget(0); limit != 0 {
		t.Errorf("no time left, but a limit of %v", limit)
	}
	if target, _ := (Clock{Remaining: math.MaxInt64, Increment: math.MaxInt64}).budget(0); target < time.Hour {
		t.Errorf("a huge clock gives %v", target)
	}
	if target, _ := (Clock{Remaining: time.Minute, Increment: time.Second}).budget(0); target < 2*time.Second || target > 5*time.Second {
		t.Errorf("60+1 gives %v", target)
	}
}

func TestTimerBudgets(t *testing.T) {
	const ms = time.Millisecond
	clock := &Clock{Remaining: time.Minute}
	target, limit := clock.budget(10 * ms)
	for name, c := range map[string]struct {
		limits        Limits
		target, limit time.Duration
	}{
		"no time limit":        {Limits{Depth: 5}, forever, forever},
		"a move time":          {Limits{MoveTime: 100 * ms}, forever, 90 * ms},
		"less than overhead":   {Limits{MoveTime: 8 * ms}, forever, 4 * ms},
		"a clock":              {Limits{Clock: clock}, target, limit},
		"the earlier of those": {Limits{Clock: clock, MoveTime: 50 * ms}, target, 40 * ms},
	} {
		var timer timer
		timer.set(&c.limits, &Config{Overhead: 10 * ms})
		if timer.target != c.target || timer.limit != c.limit {
			t.Errorf("%s: target %v and limit %v, want %v and %v", name, timer.target, timer.limit, c.target, c.limit)
		}
	}
}

// These timers count hours, and are moved on by hand, so that a busy machine changes nothing.
func hourTimer() *timer {
	t := new(timer)
	t.set(&Limits{}, &Config{})
	t.target, t.limit = 2*time.Hour, 10*time.Hour
	return t
}

func (t *timer) pass(hours time.Duration) { t.start = t.start.Add(-hours * time.Hour) }

func TestTimerRunsOut(t *testing.T) {
	timer := hourTimer()
	timer.arm()
	timer.pass(3)
	if timer.expired() || timer.enough(2) {
		t.Error("stopped before the stretched target")
	}
	if !timer.enough(1) {
		t.Error("went on after the target")
	}
	timer.pass(8)
	if !timer.enough(100) {
		t.Error("went on after the limit")
	}
}

func TestTimerWhilePondering(t *testing.T) {
	timer := hourTimer()
	timer.pass(50)
	if timer.enough(1) || timer.expired() {
		t.Error("ran out on the opponent's time")
	}
	timer.arm()
	if !timer.expired() {
		t.Error("went on, though pondering had met the target")
	}
	timer.pass(9)
	if timer.enough(100) {
		t.Error("pondering counted toward the limit")
	}
	timer.pass(2)
	if !timer.enough(100) {
		t.Error("went on after the limit")
	}
}

func TestPace(t *testing.T) {
	// after gives the share of the target for a last iteration that follows nine calm ones.
	calm := rootMove{move: 1, score: 50, nodes: 700}
	after := func(move chess.Move, score int, nodes uint64) float64 {
		var p pace
		for depth := 1; depth < 10; depth++ {
			if scale := p.update(&calm, depth, 1000); depth < 5 && scale != 1 {
				t.Errorf("depth %d is stretched by %v", depth, scale)
			}
		}
		return p.update(&rootMove{move: move, score: score, nodes: nodes}, 10, 1000)
	}
	usual := after(1, 50, 700)
	for name, c := range map[string]struct {
		scale  float64
		longer bool
	}{
		"a new best move": {after(2, 50, 700), true},
		"a falling score": {after(1, -20, 700), true},
		"stubborn rivals": {after(1, 50, 300), true},
		"a rising score":  {after(1, 120, 700), false},
		"an obvious move": {after(1, 50, 1000), false},
	} {
		if c.scale <= 0 || c.scale == usual || c.scale > usual != c.longer {
			t.Errorf("%s gives %.2f, against the usual %.2f", name, c.scale, usual)
		}
	}
	if after(1, -Mate, 700) != after(1, -50, 700) {
		t.Error("the stretch for a falling score has no bound")
	}
}
