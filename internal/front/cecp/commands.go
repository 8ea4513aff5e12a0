package cecp

import (
	"errors"
	"strings"

	"github.com/framchess/fram/chess"
)

// command is a handler, whose error becomes the protocol's "Error (cause): line".
type command struct {
	timing timing
	run    func(s *session, args string) error
}

// timing says what a command does about a search in progress.
type timing int

const (
	urgent     timing = iota // runs at once, ahead of anything that waits
	alongside                // runs while the search goes on
	afterMove                // waits until the engine has moved
	asMove                   // likewise, and changes the position
	interrupts               // ends any search, and no move comes of it
)

var (
	errNotNow  = errors.New("command not legal now")
	errUnknown = errors.New("unknown command")
)

func commands() map[string]command {
	ignore := command{urgent, func(*session, string) error { return nil }}
	do := func(t timing, change func(*session)) command {
		return command{t, func(s *session, _ string) error { change(s); return nil }}
	}
	return map[string]command{
		"xboard":   ignore,
		"protover": {afterMove, (*session).announce},
		"accepted": {alongside, (*session).accepted},
		"rejected": ignore,
		"ping":     {afterMove, (*session).pong},
		"help":     do(alongside, (*session).help),

		"new":       do(interrupts, (*session).newGame),
		"variant":   {interrupts, (*session).variant},
		"setboard":  {interrupts, (*session).setBoard},
		"edit":      do(interrupts, (*session).startEditing),
		"undo":      {interrupts, func(s *session, _ string) error { return s.takeBack(1) }},
		"remove":    {interrupts, func(s *session, _ string) error { return s.takeBack(2) }},
		"usermove":  {asMove, (*session).userMove},
		"force":     do(interrupts, func(s *session) { s.forced = true }),
		"result":    do(interrupts, func(s *session) { s.forced = true }),
		"go":        {alongside, func(s *session, _ string) error { return s.play(true) }},
		"playother": {interrupts, func(s *session, _ string) error { return s.play(false) }},
		"white":     do(interrupts, func(s *session) { s.giveTurn(chess.White) }),
		"black":     do(interrupts, func(s *session) { s.giveTurn(chess.Black) }),
		"?":         {urgent, (*session).moveNow},
		"draw":      do(alongside, (*session).drawOffered),

		"level": {alongside, (*session).level},
		"st":    {alongside, func(s *session, args string) error { return s.clock.setMoveTime(args) }},
		"sd":    {alongside, func(s *session, args string) error { return s.clock.setDepth(args) }},
		"nps":   {alongside, func(s *session, args string) error { return s.clock.setNodeRate(args) }},
		"time":  {alongside, func(s *session, args string) error { return s.clock.setOwn(args) }},
		"otim":  {alongside, func(s *session, args string) error { return setReading(&s.clock.opponent, args) }},

		"hard":   do(alongside, func(s *session) { s.ponder = true }),
		"easy":   do(alongside, (*session).stopPondering),
		"post":   do(alongside, func(s *session) { s.post.Store(true) }),
		"nopost": do(alongside, func(s *session) { s.post.Store(false) }),
		"hint":   do(afterMove, (*session).hint),
		"bk":     do(afterMove, (*session).showBook),
		"analyze": do(interrupts, func(s *session) {
			s.analyzing = true
			s.forced = true
		}),
		"exit":    do(alongside, (*session).stopAnalyzing),
		".":       do(urgent, (*session).status),
		"exclude": {afterMove, func(s *session, args string) error { return s.restrict(args, true) }},
		"include": {afterMove, func(s *session, args string) error { return s.restrict(args, false) }},

		"memory":  {afterMove, (*session).memory},
		"cores":   {afterMove, (*session).cores},
		"egtpath": {afterMove, (*session).tablebasePath},
		"option":  {afterMove, (*session).option},

		"ics":    {alongside, func(s *session, host string) error { s.manners.onServer = host != "-"; return nil }},
		"rating": {alongside, func(s *session, args string) error { return s.manners.setRatings(args) }},
		"name":   ignore, "computer": ignore, "random": ignore, "partner": ignore, "ptell": ignore,
	}
}

func (s *session) pong(number string) error {
	s.console.Printf("%s", strings.TrimSpace("pong "+number))
	return nil
}

func (s *session) help() {
	s.console.Printf(`# This is the XBoard protocol. Type a move such as e2e4 or Nf3, or:
#   new, setboard FEN, undo    set up the board
#   go, force, ?               let the engine move, stop it playing, or hurry it
#   st SECONDS, sd DEPTH       limit its thinking
#   post, analyze, exit, quit  show its thinking, start and stop analysis, leave`)
}
