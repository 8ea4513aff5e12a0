package review

import (
	"testing"

	"github.com/framchess/fram/pgn"
)

func TestOpening(t *testing.T) {
	engines := newEngines(t, 1)
	for game, want := range map[string]string{
		"1. e4 c5 2. Ke2 d6":  "B20 Sicilian Defense: King David's Opening; 2... d6 left theory",
		"1. c4 e6 2. d4 d5":   "D30 Queen's Gambit Declined",
		"1. e4 e6 2. h4 h5 *": "C00 French Defense; 2. h4 left theory",
	} {
		if o := mustReview(t, engines, game, Options{Nodes: 100}).Opening; o == nil || o.String() != want {
			t.Errorf("%s: %v, want %s", game, o, want)
		}
	}
	if r := mustReview(t, engines, from("7k/8/8/8/8/8/P7/K7 w - - 0 1", "a4"), Options{Nodes: 100}); r.Opening != nil {
		t.Error(r.Opening)
	}
}

func TestClocks(t *testing.T) {
	for _, c := range []struct {
		control, had, left string
		spent              float64
		note               string
	}{
		{"600+5", "0:08:00", "0:08:03", 2, "played in 2 s, with 8:03 left"},
		{"600+5", "0:08:00", "0:07:30", 35, ""},
		{"180+0", "0:02:00", "0:02:00", 0, "played at once, with 2:00 left"},
		{"180+0", "0:00:12", "0:00:09.5", 2.5, "played in time trouble, with 0:09 left"},
		{"40/5400+30:1800+30", "0:20:00", "0:48:00", 0, ""}, // a new period
		{"40/5400+30:1800+30", "0:04:00", "0:03:00", 90, "played in time trouble, with 3:00 left"},
		{"?", "0:10:00", "0:09:59", 1, "played in 1 s, with 9:59 left"},
	} {
		g := parse(t, `[TimeControl "`+c.control+`"] 1. a3 {[%clk `+c.had+`]} h6 2. h3 {[%clk `+c.left+`]} *`)
		moves := clocked(g, 1)
		if clock := moves[2].Clock; clock.Spent != c.spent || clock.Note() != c.note || moves[1].Clock != nil {
			t.Errorf("%v: %+v, %q", c, clock, clock.Note())
		}
	}
}

// clocked reads the clocks of a game whose first move has the given number.
func clocked(g *pgn.Game, number int) []Move {
	moves := make([]Move, len(g.Moves))
	for i := range moves {
		moves[i].Number = number + i/2
	}
	readClocks(g, moves)
	return moves
}

func TestClocksInLaterPeriods(t *testing.T) {
	for _, c := range []struct {
		control string
		number  int
		spent   float64
		pace    Pace
	}{
		{"40/7200:900+60", 39, 5, Haste},
		{"40/7200:900+60", 40, 0, ""}, // the added time hides how long it took
		{"40/7200:900+60", 41, 65, ""},
		{"40/7200:20/3600:900+60", 59, 5, Haste},
		{"40/7200:20/3600:900+60", 61, 65, ""},
		{"40/7200", 80, 0, ""},
		{"1/86400", 7, 0, ""},
	} {
		g := parse(t, `[TimeControl "`+c.control+`"] 1. a3 {[%clk 0:20:00]} h6 2. h3 {[%clk 0:19:55]} *`)
		if clock := clocked(g, c.number-1)[2].Clock; clock.Spent != c.spent || clock.Pace != c.pace {
			t.Errorf("%v: %+v", c, clock)
		}
	}
}

func TestNoHasteWhenTheIncrementIsUnknown(t *testing.T) {
	g := parse(t, `1. a3 {[%clk 0:15:00]} a6 {[%clk 0:15:00]} 2. b3 {[%clk 0:15:20]} b6 {[%clk 0:15:20]}
3. c3 {[%clk 0:15:40]} c6 {[%clk 0:15:40]} 4. d3 {[%clk 0:16:00]} d6 {[%clk 0:15:40]} *`)
	if clock := clocked(g, 1)[7].Clock; clock.Pace != "" {
		t.Error(clock.Note())
	}
}
