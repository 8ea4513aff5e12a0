package review

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/framchess/fram/pgn"
)

// Pace says how the clock bore on a move. It is empty if it did not.
type Pace string

// The paces.
const (
	Haste       Pace = "haste"
	TimeTrouble Pace = "timeTrouble"
)

// Name returns the pace in words.
func (p Pace) Name() string {
	return map[Pace]string{Haste: "in haste", TimeTrouble: "in time trouble"}[p]
}

const (
	usualMoves   = 40  // over which a player spreads their time
	hasteShare   = 0.2 // of a move's even share of the time
	troubleShare = 0.1 // of the starting time,
	troubleLimit = 300 // and in seconds at most
)

// Clock is the mover's time, in seconds.
type Clock struct {
	Left  float64 `json:"left"`  // after the move
	Spent float64 `json:"spent"` // on the move; 0 if the clocks do not tell
	Pace  Pace    `json:"pace,omitzero"`
}

// Note returns words such as "played in 2 s, with 4:10 left", or "" for a move at an ordinary pace.
// The clock may be nil.
func (c *Clock) Note() string {
	if c == nil {
		return ""
	}
	left := fmt.Sprintf("%d:%02d", int(c.Left)/60, int(c.Left)%60)
	switch {
	case c.Pace == TimeTrouble:
		return "played in time trouble, with " + left + " left"
	case c.Pace == Haste && c.Spent < 1:
		return "played at once, with " + left + " left"
	case c.Pace == Haste:
		return fmt.Sprintf("played in %.0f s, with %s left", c.Spent, left)
	}
	return ""
}

// period is a part of a time control.
type period struct {
	moves           int // 0 for the rest of the game
	base, increment float64
}

// timeControl reads a tag such as "300+2" or "40/5400+30:1800+30". What it cannot read is 0.
func timeControl(tag string) (periods []period) {
	number := func(text string) int {
		n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 31)
		if err != nil {
			return 0
		}
		return int(n)
	}
	for text := range strings.SplitSeq(tag, ":") {
		moves, times, counted := strings.Cut(text, "/")
		if !counted {
			moves, times = "", text
		}
		base, increment, _ := strings.Cut(times, "+")
		periods = append(periods, period{number(moves), float64(number(base)), float64(number(increment))})
	}
	return periods
}

// periodOf returns the period of a move, and whether that move ends it. The last period repeats.
func periodOf(periods []period, number int) (p period, ends bool) {
	for len(periods) > 1 && periods[0].moves > 0 && number > periods[0].moves {
		number, periods = number-periods[0].moves, periods[1:]
	}
	p = periods[0]
	return p, p.moves > 0 && number%p.moves == 0
}

// clocksRise reports whether the players gain time on several moves, as only an increment lets them.
func clocksRise(g *pgn.Game) bool {
	const newPeriods = 4 // two for each player
	rises := 0
	for i := 2; i < len(g.Moves); i++ {
		had, known := g.Moves[i-2].Clock()
		if left, ok := g.Moves[i].Clock(); ok && known && left > had {
			rises++
		}
	}
	return rises > newPeriods
}

// readClocks gives each move that has a %clk its Clock.
func readClocks(g *pgn.Game, moves []Move) {
	periods := timeControl(g.Tags.Get("TimeControl"))
	base := periods[0].base
	unknownIncrement := base == 0 && clocksRise(g)
	for i := range moves {
		left, ok := g.Moves[i].Clock()
		if !ok {
			continue
		}
		c := &Clock{Left: left.Seconds()}
		moves[i].Clock = c
		if i < 2 || moves[i-2].Clock == nil {
			base = max(base, c.Left) // the tag may be missing, or in minutes
			continue
		}
		had := moves[i-2].Clock.Left
		now, ends := periodOf(periods, moves[i].Number)
		spent := had + now.increment - c.Left // negative when time is added
		known := spent >= 0 && !ends && !unknownIncrement
		if known {
			c.Spent = math.Round(10*spent) / 10
		}
		switch {
		case had < min(troubleShare*base, troubleLimit):
			c.Pace = TimeTrouble
		case known && spent <= hasteShare*(base/usualMoves+now.increment) && !moves[i].Theory && !moves[i].Forced:
			c.Pace = Haste
		}
	}
}
