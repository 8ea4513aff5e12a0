// Package console is the engine's line-by-line link to a GUI, for either protocol.
package console

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/internal/sys/textfile"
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
	log    *os.File // nil unless the conversation is being logged
}

// New starts reading from in.
func New(in io.Reader, out io.Writer) *Console {
	lines := make(chan Input)
	c := &Console{Lines: lines, closed: make(chan struct{}), out: out}
	go c.read(textfile.NewLines(in, MaxLine), lines)
	return c
}

// Close lets the reading goroutine end after its current read.
func (c *Console) Close() {
	close(c.closed)
	c.logTo(nil)
}

func (c *Console) read(in *textfile.Lines, lines chan<- Input) {
	defer close(lines)
	for {
		text, err := in.Next()
		if err != nil && !errors.Is(err, textfile.ErrTooLong) {
			return
		}
		text = strings.TrimSpace(text)
		if text == "" && err == nil {
			continue
		}
		c.mutex.Lock()
		c.note(">>", text)
		c.mutex.Unlock()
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
	text := fmt.Sprintf(format, args...)
	_, _ = io.WriteString(c.out, text+"\n")
	c.note("<<", text)
}

// SetOption is e.SetOption, and also acts on the one option that concerns the console.
func (c *Console) SetOption(e *engine.Engine, name, value string) error {
	if strings.EqualFold(name, "Debug Log File") {
		var file *os.File
		if path := strings.TrimSpace(value); path != "" {
			var err error
			file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
			if err != nil {
				return fmt.Errorf("%w for Debug Log File: %w", engine.ErrOptionValue, err)
			}
		}
		c.logTo(file)
	}
	return e.SetOption(name, value)
}

func (c *Console) logTo(file *os.File) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.log != nil {
		_ = c.log.Close()
	}
	c.log = file
}

// note logs a line. The mutex must be held. A full disk must not disturb the game.
func (c *Console) note(direction, text string) {
	if c.log != nil {
		_, _ = fmt.Fprintln(c.log, time.Now().Format("15:04:05.000"), direction, text)
	}
}
