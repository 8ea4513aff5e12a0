package cecp

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
)

func TestLevel(t *testing.T) {
	for args, want := range map[string]engine.Clock{
		"40 5 0":     {Remaining: 5 * time.Minute, MovesToGo: 40},
		"0 0:45 0.5": {Remaining: 45 * time.Second, Increment: time.Second / 2},
		"0 0.5 12":   {Remaining: 30 * time.Second, Increment: 12 * time.Second},
		"40 25+5 0":  {Remaining: 25 * time.Minute, MovesToGo: 40},
	} {
		s := &session{game: chess.NewGame(), clock: clock{moveTime: time.Second}}
		if err := s.level(args); err != nil || *s.clock.limits(0).Clock != want || s.clock.limits(0).MoveTime != 0 {
			t.Errorf("%s: got %+v, %v", args, s.clock, err)
		}
	}
}

func TestClockRunsWithoutTheGUI(t *testing.T) {
	s := &session{game: chess.NewGame()}
	if err := s.game.PlaySAN("e4"); err != nil {
		t.Fatal(err)
	}
	if err := s.level("2 0:10 0"); err != nil { // periods count from here
		t.Fatal(err)
	}
	var got []engine.Clock
	for ply := 1; ply < 7; ply += 2 {
		got = append(got, *s.clock.limits(ply).Clock)
		s.clock.charge(ply, 3*time.Second, 0)
	}
	if fmt.Sprint(got) != "[{10s 0s 2} {7s 0s 1} {14s 0s 2}]" {
		t.Error(got)
	}
	if err := setReading(&s.clock.own, "300"); err != nil || s.clock.own != 3*time.Second {
		t.Errorf("time 300 is %v, %v", s.clock.own, err)
	}
}

func TestDrawPolicy(t *testing.T) {
	level := make([]int, offerMoves)
	for name, c := range map[string]struct {
		manners
		move int
		want bool
	}{
		"offers when long level":   {manners{scores: level}, 40, true},
		"not early":                {manners{scores: level}, 39, false},
		"not again soon":           {manners{scores: level, nextOffer: 60}, 50, false},
		"not after an edge":        {manners{scores: append(slices.Clone(level), 40, 0)}, 40, false},
		"not when losing":          {manners{scores: slices.Repeat([]int{-300}, 20)}, 40, false},
		"not to a weaker player":   {manners{scores: level, ratingLead: 300}, 40, false},
		"accepts when level":       {manners{scores: level, offered: true}, 30, true},
		"declines early":           {manners{scores: level, offered: true}, 10, false},
		"declines a weaker player": {manners{scores: level, offered: true, ratingLead: 300}, 50, false},
		"accepts when worse":       {manners{scores: []int{-100}, offered: true, ratingLead: 300}, 5, true},
	} {
		p := chess.MustParseFEN(fmt.Sprint("r6k/8/8/8/8/8/8/1R5K w - - 0 ", c.move))
		if first, again := c.wantsDraw(&p), c.wantsDraw(&p); first != c.want || again {
			t.Errorf("%s: got %v, then %v", name, first, again)
		}
	}
}

func TestMoveTimeUnderASecond(t *testing.T) {
	for _, c := range []struct {
		st, time string
		want     time.Duration
	}{{"0", "25", 250 * time.Millisecond}, {"0", "30000", time.Second}, {"0", "0", time.Millisecond}, {"2", "25", 2 * time.Second}} {
		clock := newClock()
		if clock.setMoveTime(c.st) != nil || clock.setOwn(c.time) != nil || clock.limits(0).MoveTime != c.want {
			t.Errorf("st %s, time %s: %+v", c.st, c.time, clock.limits(0))
		}
	}
}
