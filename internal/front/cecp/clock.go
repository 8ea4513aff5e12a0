package cecp

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/framchess/fram/engine"
)

// clock is the time control and what is left of it. The engine keeps its own time, in case the GUI
// never sends any.
type clock struct {
	moves           int // in each period; 0 if there is only one
	base, increment time.Duration
	startPly        int           // the game's length when the first period began
	moveTime        time.Duration // if not 0, it replaces all the above
	subsecond       bool          // "st 0": each "time" gives moveTime
	depth           int
	nodeRate        float64 // if not 0, this many nodes count as a second

	own, opponent time.Duration
}

// newClock returns XBoard's own default, 40 moves in 5 minutes.
func newClock() clock {
	c := clock{moves: 40, base: 5 * time.Minute}
	c.newGame()
	return c
}

func (c *clock) newGame() {
	c.own = c.base
	c.opponent = c.base
	c.depth = 0
	c.nodeRate = 0
}

var errNumber = errors.New("bad number")

// parseNumber takes fractions, which some GUIs send, and bounds the value so that no sum overflows.
func parseNumber(text string) (float64, error) {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(n) {
		return 0, errNumber
	}
	return min(max(n, 0), 1e9), nil
}

func seconds(n float64) time.Duration { return time.Duration(min(n, 1e9) * float64(time.Second)) }

func (s *session) level(args string) error {
	words := strings.Fields(args)
	if len(words) != 3 {
		return errors.New("want MOVES MINUTES[:SECONDS] INCREMENT")
	}
	// The protocol reserves whatever follows the time, as in "25+5".
	if end := strings.IndexFunc(words[1], func(r rune) bool { return !strings.ContainsRune("0123456789:.", r) }); end >= 0 {
		words[1] = words[1][:end]
	}
	minutes, rest, hasSeconds := strings.Cut(words[1], ":")
	if !hasSeconds {
		rest = "0"
	}
	var n [4]float64
	for i, text := range []string{words[0], minutes, rest, words[2]} {
		var err error
		n[i], err = parseNumber(text)
		if err != nil {
			return err
		}
	}
	c := &s.clock
	c.moves = int(n[0])
	c.base = seconds(60*n[1] + n[2])
	c.increment = seconds(n[3])
	c.moveTime = 0
	c.subsecond = false
	if c.base == 0 && s.manners.onServer {
		c.base = 10 * time.Second // what servers give in a game of increment alone
	}
	c.own, c.opponent = c.base, c.base
	if s.game != nil {
		c.startPly = s.game.Len()
	}
	return nil
}

func (c *clock) setMoveTime(text string) error {
	n, err := parseNumber(text)
	if err == nil {
		c.moveTime = max(seconds(n), time.Millisecond)
		c.subsecond = n == 0
	}
	return err
}

// setOwn obeys "time". Cute Chess rounds "st" down to whole seconds, but sends the true time here.
func (c *clock) setOwn(centiseconds string) error {
	if err := setReading(&c.own, centiseconds); err != nil {
		return err
	}
	if c.subsecond {
		c.moveTime = min(max(c.own, time.Millisecond), time.Second)
	}
	return nil
}

func (c *clock) setDepth(text string) error {
	n, err := parseNumber(text)
	if err == nil {
		c.depth = max(int(n), 1)
	}
	return err
}

func (c *clock) setNodeRate(text string) error {
	n, err := parseNumber(text)
	if err == nil {
		c.nodeRate = n
	}
	return err
}

func setReading(reading *time.Duration, centiseconds string) error {
	n, err := parseNumber(centiseconds)
	if err == nil {
		*reading = seconds(n / 100)
	}
	return err
}

// movesToGo counts the moves left in the period, for the side to move after the given number of plies.
func (c *clock) movesToGo(ply int) int {
	if c.moves == 0 {
		return 0
	}
	return c.moves - max(ply-c.startPly, 0)/2%c.moves
}

// limits returns the limits for the engine's move after the given number of plies.
func (c *clock) limits(ply int) engine.Limits {
	l := engine.Limits{Depth: c.depth}
	switch {
	case c.nodeRate > 0:
		l.Nodes = uint64(max(c.share(ply).Seconds()*c.nodeRate, 1))
	case c.moveTime > 0:
		l.MoveTime = c.moveTime
	default:
		l.Clock = &engine.Clock{Remaining: c.own, Increment: c.increment, MovesToGo: c.movesToGo(ply)}
	}
	return l
}

// share returns a move's even share of the time, for when time is counted in nodes.
func (c *clock) share(ply int) time.Duration {
	if c.moveTime > 0 {
		return c.moveTime
	}
	moves := 25
	if c.moves > 0 {
		moves = c.movesToGo(ply)
	}
	return min(c.own/time.Duration(moves)+c.increment, c.own*3/4)
}

// charge runs the engine's clock for the move that it made after the given number of plies.
func (c *clock) charge(ply int, spent time.Duration, nodes uint64) {
	if c.nodeRate > 0 {
		spent = seconds(float64(nodes) / c.nodeRate)
	}
	c.own += c.increment - spent
	if c.movesToGo(ply) == 1 {
		c.own += c.base
	}
	c.own = min(max(c.own, 0), seconds(math.Inf(1)))
}

// stillAllows reports whether a search begun under earlier limits is safe under the present ones.
func stillAllows(present, earlier engine.Limits) bool {
	if present.Depth != earlier.Depth || present.MoveTime != earlier.MoveTime || present.Nodes != earlier.Nodes {
		return false
	}
	now, then := present.Clock, earlier.Clock
	if now == nil || then == nil {
		return now == then
	}
	return now.MovesToGo == then.MovesToGo && now.Increment >= then.Increment && now.Remaining >= then.Remaining/10*9
}

// opponentMayFlag reports whether the opponent is so short of time that the position hardly matters.
func (c *clock) opponentMayFlag() bool {
	return c.moveTime == 0 && c.increment == 0 && c.opponent < 10*time.Second && c.opponent < c.own/4
}
