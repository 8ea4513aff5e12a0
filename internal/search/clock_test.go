package search

import (
	"math"
	"testing"
	"time"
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
			if left -= limit + c.overhead; left < 0 || target > limit {
				t.Fatalf("%+v, move %d: target %v, limit %v, left %v", c, move+1, target, limit, left)
			}
			if left += c.increment; clock.MovesToGo == 1 {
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
			if left -= target + c.lag; left < 0 {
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
