// Package console is the engine's line-by-line link to a GUI, for either protocol.
package console

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/framchess/fram/internal/textfile"
)

// MaxLine is the length of the longest line that is read: enough for a game of 100,000 moves.
const MaxLine = 1 << 20

// Input is one line from the GUI, or why one could not be read.
type Input struct {
	Text string
	Err  error
}

// Console reads on a goroutine of its own, so that input arrives whatever the engine is doing.
type Console struct {
	// Lines delivers the input, without blank lines, and is closed at its end.
	Lines <-chan Input

	closed chan struct{}
	mutex  sync.Mutex
	out    io.Writer
}

// New starts reading from in.
func New(in io.Reader, out io.Writer) *Console {
	lines := make(chan Input)
	c := &Console{Lines: lines, closed: make(chan struct{}), out: out}
	go c.read(textfile.NewLines(in, MaxLine), lines)
	return c
}

// Close lets the reading goroutine end after its current read.
func (c *Console) Close() { close(c.closed) }

func (c *Console) read(in *textfile.Lines, lines chan<- Input) {
	defer close(lines)
	for {
		text, err := in.Next()
		if err != nil && !errors.Is(err, textfile.ErrTooLong) {
			return
		}
		if text = strings.TrimSpace(text); text == "" && err == nil {
			continue
		}
		select {
		case lines <- Input{text, err}:
		case <-c.closed:
			return
		}
	}
}

// Printf writes one whole line, from any goroutine.
func (c *Console) Printf(format string, args ...any) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	// A GUI that has gone also closes the input, which ends the engine.
	_, _ = fmt.Fprintf(c.out, format+"\n", args...)
}
