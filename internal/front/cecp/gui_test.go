package cecp

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/front/console"
)

// patience is how long an answer may take on a machine that is very busy.
const patience = time.Minute

// gui is the other end of a session. In what it sends, " / " parts the lines.
type gui struct {
	t      *testing.T
	engine *engine.Engine
	input  *io.PipeWriter
	output chan string
	ended  chan struct{}
}

func (g *gui) Write(text []byte) (int, error) {
	g.output <- strings.TrimSuffix(string(text), "\n")
	return len(text), nil
}

func connect(t *testing.T) *gui {
	t.Helper()
	e, err := engine.New()
	if err == nil {
		err = e.SetOption("Hash", "1")
	}
	if err != nil {
		t.Fatal(err)
	}
	in, input := io.Pipe()
	g := &gui{t: t, engine: e, input: input, output: make(chan string, 1<<16), ended: make(chan struct{})}
	c := console.New(in, g)
	go func() {
		defer close(g.ended)
		Run(t.Context(), c, e, "Fram test", console.Input{Text: "xboard"})
	}()
	t.Cleanup(func() {
		<-g.ended
		c.Close()
		_ = input.Close()
		_ = e.Close()
	})
	return g
}

func (g *gui) send(lines string) { fmt.Fprintln(g.input, strings.ReplaceAll(lines, " / ", "\n")) }

// until returns the lines up to and including the first that starts with a match of the pattern.
func (g *gui) until(pattern string) (lines []string) {
	g.t.Helper()
	want, deadline := regexp.MustCompile("^(?:"+pattern+")"), time.After(patience)
	for {
		select {
		case line := <-g.output:
			lines = append(lines, line)
			if want.MatchString(line) {
				return lines
			}
		case <-deadline:
			g.t.Fatalf("no %q after %q", pattern, lines)
		}
	}
}

// ask sends lines and returns all that they bring about.
func (g *gui) ask(lines string) []string {
	g.t.Helper()
	g.send(lines + " / ping 4711")
	answer := g.until("pong 4711$")
	return answer[:len(answer)-1]
}

// expect checks the whole answer, thinking output aside, against a pattern.
func (g *gui) expect(lines, pattern string) {
	g.t.Helper()
	answer := strings.Join(slices.DeleteFunc(g.ask(lines), isThinking), " / ")
	if !regexp.MustCompile("^(?:" + pattern + ")$").MatchString(answer) {
		g.t.Errorf("%.300s\n got: %s\nwant: %s", lines, answer, pattern)
	}
}

var thinkingLine = regexp.MustCompile(`^\d+ -?\d+ \d+ \d+ `)

func isThinking(line string) bool { return thinkingLine.MatchString(line) }

func last(lines []string) string { return lines[len(lines)-1] }

// pv returns the moves of a line of thinking.
func pv(line string) []string {
	_, moves, _ := strings.Cut(line, "\t")
	return strings.Fields(moves)
}
