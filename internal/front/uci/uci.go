// Package uci speaks the Universal Chess Interface on behalf of an engine.
package uci

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/front/console"
)

// session is one conversation with a GUI. Only Run's goroutine touches it.
type session struct {
	console *console.Console
	engine  *engine.Engine
	name    string
	game    *chess.Game // nil after a position that was refused
	job     *job        // nil when idle
	waiting []string    // commands put off until the job ends
}

// job is a search, or other long work, on a goroutine of its own.
type job struct {
	cancel    context.CancelFunc
	done      chan struct{}
	ponderhit chan struct{} // nil unless it is pondering
	lastWord  string        // printed once the job is over, so that the GUI's answer to it finds the session idle
	endless   bool          // it has no limit of its own
}

// maxWaiting bounds the memory that commands sent during a search can take.
const maxWaiting = 100_000

// Run serves the GUI until it quits, the input ends or ctx ends. first is a line already read.
func Run(ctx context.Context, c *console.Console, e *engine.Engine, name string, first console.Input) {
	s := &session{console: c, engine: e, name: name, game: chess.NewGame()}
	e.OnMessage(s.tell)
	defer s.stop()
	for in, open := first, true; open; in, open = s.next(ctx) {
		if in.Err != nil {
			// The line may have been a position, so the last one can no longer be trusted.
			s.complain(in.Err)
			in.Text = "position"
		}
		if quit := s.handle(in.Text); quit {
			return
		}
	}
	// At the end of the input, bounded searches finish, so that a piped script gets its answers.
	for s.job != nil && ctx.Err() == nil {
		s.stopIfEndless()
		select {
		case <-s.job.done:
			s.resume()
		case <-ctx.Done():
		}
	}
}

// next waits for a line, and meanwhile runs the commands that were waiting for a job.
func (s *session) next(ctx context.Context) (in console.Input, open bool) {
	for {
		var done <-chan struct{}
		if s.job != nil {
			done = s.job.done
		}
		select {
		case in, open = <-s.console.Lines:
			return in, open
		case <-done:
			s.resume()
		case <-ctx.Done():
			return in, false
		}
	}
}

// commands maps the commands that wait for a running search to their handlers.
func (s *session) commands() map[string]func(args string) {
	ignore := func(string) {}
	return map[string]func(string){
		"uci": s.identify, "setoption": s.setOption, "position": s.position, "go": s.search,
		"ucinewgame": func(string) { s.engine.NewGame() }, "debug": ignore, "register": ignore,
		"d": s.display, "eval": s.evaluate, "bench": s.bench, "help": s.help,
	}
}

// handle obeys the first command in a line; the protocol asks that unknown words before it be skipped.
func (s *session) handle(line string) (quit bool) {
	commands := s.commands()
	for word, args := cutWord(line); word != ""; word, args = cutWord(args) {
		switch run := commands[word]; {
		case word == "quit":
			return true
		case word == "stop":
			s.stop()
		case word == "isready":
			s.console.Printf("readyok")
		case word == "ponderhit":
			s.ponderhit()
		case run == nil:
			continue
		case s.job == nil:
			run(args)
		default:
			s.putOff(word, args)
		}
		return false
	}
	s.complain(fmt.Errorf("unknown command %.60q; try help", line))
	return false
}

func (s *session) putOff(command, args string) {
	if command == "go" {
		s.stopIfEndless()
	}
	s.waiting = append(s.waiting, command+" "+args)
	if len(s.waiting) >= maxWaiting {
		s.complain(fmt.Errorf("%d commands are waiting for the search, so it stops here", maxWaiting))
		s.stop()
	}
}

func (s *session) stopIfEndless() {
	if s.job.endless || s.job.ponderhit != nil {
		s.job.cancel()
	}
}

func (s *session) ponderhit() {
	switch {
	case s.job == nil:
	case slices.ContainsFunc(s.waiting, func(line string) bool { return strings.HasPrefix(line, "go ") }):
		s.putOff("ponderhit", "") // it is meant for a search that has yet to start
	case s.job.ponderhit != nil:
		close(s.job.ponderhit)
		s.job.ponderhit = nil
	}
}

// start runs work in the background, with the context that "stop" ends.
func (s *session) start(j *job, work func(ctx context.Context) (lastWord string)) {
	ctx, cancel := context.WithCancel(context.Background())
	j.cancel = cancel
	j.done = make(chan struct{})
	s.job = j
	go func() {
		defer close(j.done)
		defer cancel()
		j.lastWord = work(ctx)
	}()
}

// stop ends the running search and any that wait behind it. Each still gives its bestmove.
func (s *session) stop() {
	for s.job != nil {
		s.job.cancel()
		<-s.job.done
		s.resume()
	}
}

// resume runs the commands that waited for the job that has just ended.
func (s *session) resume() {
	if s.job.lastWord != "" {
		s.console.Printf("%s", s.job.lastWord)
	}
	waiting := s.waiting
	s.job, s.waiting = nil, nil
	for _, line := range waiting {
		s.handle(line)
	}
}

// tell shows the user a message. Every line is marked, so that none can pass for a command.
func (s *session) tell(message string) {
	for line := range strings.Lines(message) {
		s.console.Printf("info string %s", strings.TrimSpace(line))
	}
}

func (s *session) complain(err error) { s.tell("error: " + err.Error()) }

// cutWord splits off the first word, and keeps the spacing inside the rest.
func cutWord(text string) (word, rest string) {
	text = strings.TrimLeft(text, " \t")
	if i := strings.IndexAny(text, " \t"); i >= 0 {
		return text[:i], strings.TrimLeft(text[i:], " \t")
	}
	return text, ""
}
