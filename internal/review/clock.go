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

// timeControl reads the first period of a tag such as "300+2" or "40/5400+30:1800+30". What it cannot
// read is 0.
func timeControl(tag string) (base, increment float64) {
	seconds := func(text string) float64 {
		n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 32)
		if err != nil {
			return 0
		}
		return float64(n)
	}
	period, _, _ := strings.Cut(tag, ":")
	period = period[strings.LastIndex(period, "/")+1:]
	main, added, _ := strings.Cut(period, "+")
	return seconds(main), seconds(added)
}

// readClocks gives each move that has a %clk its Clock.
func readClocks(g *pgn.Game, moves []Move) {
	base, increment := timeControl(g.Tags.Get("TimeControl"))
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
		spent := had + increment - c.Left // negative when a new period adds time
		c.Spent = max(0, math.Round(10*spent)/10)
		switch {
		case had < min(troubleShare*base, troubleLimit):
			c.Pace = TimeTrouble
		case spent >= 0 && spent <= hasteShare*(base/usualMoves+increment) && !moves[i].Theory && !moves[i].Forced:
			c.Pace = Haste
		}
	}
}
