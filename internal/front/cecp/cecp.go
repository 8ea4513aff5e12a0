// Package cecp speaks the Chess Engine Communication Protocol of XBoard and WinBoard, versions 1 and 2,
// on behalf of an engine.
//
// Unlike UCI, the protocol leaves the game, the clock and the decision to think with the engine. So
// commands only change the session's state, and after each one settle starts whatever search that
// state calls for.
package cecp

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/front/console"
)

// session is one conversation with a GUI. Only Run's goroutine touches it, but for the atomic fields.
type session struct {
	console  *console.Console
	engine   *engine.Engine
	name     string
	commands map[string]command

	game     *chess.Game // nil after a position that was refused
	chess960 bool
	nextTurn *chess.Color // from "white" or "black", until the board is next used
	editor   *editor      // nil outside "edit"
	excluded []chess.Move // from the current position's search
	expected chess.Move   // the best guess at the current position's move, or NoMove

	side      chess.Color // the engine's
	forced    bool        // it plays neither side
	started   bool        // the game is under way: it has been told to play, or a move has come
	analyzing bool
	ponder    bool
	post      atomic.Bool
	comments  atomic.Bool // the GUI ignores lines that start with #

	egtPath string // as the GUI last gave it
	clock   clock
	manners manners

	search  *search  // nil when idle
	waiting []string // commands put off until the engine has moved
}

// maxWaiting bounds the memory that commands sent during a search can take.
const maxWaiting = 10_000

// Recognizes reports whether a GUI's first line shows that it speaks this protocol and not UCI.
func Recognizes(line string) bool {
	word, _ := cutWord(line)
	_, known := commands()[word]
	return known && word != "go" && word != "help"
}

// Run serves the GUI until it quits, the input ends or ctx ends. first is a line already read.
func Run(ctx context.Context, c *console.Console, e *engine.Engine, name string, first console.Input) {
	s := &session{
		console: c, engine: e, name: name, commands: commands(),
		game: chess.NewGame(), side: chess.Black, clock: newClock(), manners: manners{resignScore: defaultResignScore},
	}
	e.OnMessage(s.tell)
	defer s.abandon()
	for in, open := first, true; open; in, open = s.next(ctx) {
		if in.Err != nil {
			s.console.Printf("Error (%v): the line was ignored", in.Err)
		} else if word, _ := cutWord(in.Text); word == "quit" {
			return
		} else {
			s.handle(in.Text)
			s.settle()
		}
	}
	// At the end of the input a move that is owed is still played, so that a piped script gets it.
	for s.thinking() && ctx.Err() == nil {
		select {
		case <-s.search.done:
			s.finish()
			s.settle()
		case <-ctx.Done():
		}
	}
}

// next waits for a line, and meanwhile acts on searches that end.
func (s *session) next(ctx context.Context) (in console.Input, open bool) {
	for {
		var done <-chan struct{}
		if s.thinking() || s.doing(guessing) {
			done = s.search.done
		}
		select {
		case in, open = <-s.console.Lines:
			return in, open
		case <-done:
			s.finish()
			s.settle()
		case <-ctx.Done():
			return in, false
		}
	}
}

// parse finds a line's command. Anything unknown may be a move without "usermove".
func (s *session) parse(line string) (c command, args string) {
	word, args := cutWord(line)
	if c, known := s.commands[word]; known {
		return c, args
	}
	return command{asMove, (*session).bareMove}, line
}

func (s *session) handle(line string) {
	if s.editor != nil && s.edit(line) {
		return
	}
	c, args := s.parse(line)
	if s.thinking() && s.mustWait(c) {
		s.waiting = append(s.waiting, line)
		if len(s.waiting) >= maxWaiting {
			_ = s.moveNow("")
		}
		return
	}
	if c.timing == interrupts {
		s.abandon()
		s.started = false
		s.resume()
	}
	if err := c.run(s, args); err != nil {
		s.console.Printf("Error (%v): %.200s", err, line)
	}
}

// mustWait reports whether a command has to follow the move that the engine is thinking about.
func (s *session) mustWait(c command) bool {
	if c.timing == urgent {
		return false
	}
	// A script may send its next move early, and then all that follows is meant for later too.
	return c.timing == afterMove || c.timing == asMove || slices.ContainsFunc(s.waiting, func(line string) bool {
		earlier, _ := s.parse(line)
		return earlier.timing == asMove && looksLikeMove(strings.TrimPrefix(line, "usermove"))
	})
}

// resume runs the commands that were put off.
func (s *session) resume() {
	waiting := s.waiting
	s.waiting = nil
	for _, line := range waiting {
		s.handle(line)
		if s.onMove() {
			s.settle()
		}
	}
}

// tell passes on a notice from the engine. The GUI shows "telluser" in a dialog, which is too much for
// routine news.
func (s *session) tell(message string) {
	if !isRoutine(message) {
		s.console.Printf("telluser %s", oneLine(message))
	} else if s.comments.Load() {
		s.console.Printf("# %s", oneLine(message))
	}
}

func isRoutine(message string) bool {
	return strings.HasPrefix(message, "evaluation:") || strings.HasPrefix(message, "found ")
}

func (s *session) alert(format string, args ...any) {
	s.console.Printf("tellusererror %s", oneLine(fmt.Sprintf(format, args...)))
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", "; ") }

// cutWord splits off the first word, and keeps the spacing inside the rest.
func cutWord(text string) (word, rest string) {
	if i := strings.IndexAny(text, " \t"); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}
