package input

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/framchess/fram/internal/sys/pool"
	"github.com/framchess/fram/pgn"
)

const (
	batchSize    = 256 << 10
	maxBatchSize = 8 * batchSize
)

// Mapper turns the games of files into values on several threads, and delivers those in order.
// Its messages are the same, and come in the same order, however many threads there are.
type Mapper[T any] struct {
	Files   *Files
	Threads int

	// Map is called on several threads at once, and must keep nothing of its game. It reports whether
	// there is a value to deliver.
	Map func(*pgn.Game) (T, bool, error)

	Deliver func(T) error
}

// Run maps every sound game of the files.
func (m Mapper[T]) Run(paths []string) error {
	for _, path := range paths {
		if err := m.Files.Open(path, func(in *bufio.Reader) error { return m.file(path, in) }); err != nil {
			return err
		}
	}
	return nil
}

// file hands out batches for as long as it can cut them. One thread reads the rest: the file's last
// games, or all that follows a stretch with no sure boundary, such as one huge game.
func (m Mapper[T]) file(path string, in io.Reader) error {
	text := batcher{source: in}
	games := 0
	queue := pool.NewQueue(m.Files.Context, m.Threads+1)
	for m.Threads > 1 {
		batch, line := text.next()
		if batch == nil {
			break
		}
		err := queue.Add(func(context.Context) (func() error, error) {
			events, count, err := m.batch(batch, line)
			return func() error {
				before := games
				games += count
				return m.replay(path, events, before)
			}, err
		})
		if err != nil {
			break
		}
	}
	if err := queue.Wait(); err != nil {
		return err
	}

	reader := m.Files.newReader(&text)
	reader.ReuseGame = true
	reader.Resume(games, text.lines)
	return m.Files.drain(path, reader, func(g *pgn.Game, _, _ int) error {
		value, keep, err := m.Map(g)
		if err != nil || !keep {
			return err
		}
		return m.Deliver(value)
	})
}

// event is a value to deliver, or else a problem to report.
type event[T any] struct {
	value     T
	problem   *pgn.Error
	isWarning bool
}

// batch returns what happens in a batch, and how many games it holds.
func (m Mapper[T]) batch(text []byte, lines int) (events []event[T], games int, err error) {
	reader := m.Files.newReader(bytes.NewReader(text))
	reader.ReuseGame = true
	reader.Resume(0, lines)
	reader.Warn = func(e *pgn.Error) { events = append(events, event[T]{problem: e, isWarning: true}) }
	for g, err := range reader.All() {
		if fault, ok := err.(*pgn.Error); ok {
			events = append(events, event[T]{problem: fault})
			continue
		}
		if err != nil {
			// The batch is all text, with no game in it.
			events = append(events, event[T]{problem: &pgn.Error{Game: 1, Line: lines + 1, Err: err}, isWarning: true})
			break
		}
		value, keep, err := m.Map(g)
		if err != nil {
			return nil, 0, err
		}
		if keep {
			events = append(events, event[T]{value: value})
		}
	}
	games, _ = reader.Place()
	return events, games, nil
}

func (m Mapper[T]) replay(path string, events []event[T], gamesBefore int) error {
	for _, e := range events {
		if e.problem == nil {
			if err := m.Deliver(e.value); err != nil {
				return err
			}
			continue
		}
		e.problem.Game += gamesBefore
		if e.isWarning {
			m.Files.Warn(path, e.problem)
		} else {
			m.Files.Fail(path, e.problem)
		}
	}
	return nil
}

// batcher cuts text into runs of whole games. As a Reader it gives what has not been cut off.
type batcher struct {
	source io.Reader
	err    error // the source's
	rest   []byte
	lines  int // in the batches so far
}

// next returns a batch and the number of lines before it, or nil.
func (b *batcher) next() (batch []byte, lines int) {
	for b.err == nil && len(b.rest) < maxBatchSize {
		b.rest = slices.Grow(b.rest, batchSize)
		for full := len(b.rest) + batchSize; b.err == nil && len(b.rest) < full; {
			var n int
			n, b.err = b.source.Read(b.rest[len(b.rest):full])
			b.rest = b.rest[:len(b.rest)+n]
		}
		if cut := lastBoundary(b.rest); cut > 0 {
			batch, lines = b.rest[:cut], b.lines
			b.rest = b.rest[cut:]
			b.lines += bytes.Count(batch, []byte("\n"))
			return batch, lines
		}
	}
	return nil, 0
}

func (b *batcher) Read(p []byte) (int, error) {
	switch {
	case len(b.rest) > 0:
		n := copy(p, b.rest)
		b.rest = b.rest[n:]
		return n, nil
	case b.err != nil:
		return 0, b.err
	}
	return b.source.Read(p)
}

// lastBoundary returns the last place in text where a game surely starts, or 0: at an Event tag that
// follows a result, outside any comment.
func lastBoundary(text []byte) int {
	for {
		i := bytes.LastIndex(text, []byte("\n[Event \""))
		if i < 0 {
			return 0
		}
		text = text[:i]
		if !endsInResult(text) {
			continue
		}
		open := bytes.IndexByte(text[afterLastBrace(text):], '{')
		if open < 0 {
			return i + 1
		}
		text = text[:afterLastBrace(text)+open]
	}
}

// afterLastBrace returns the place after the last closing brace, where no comment in braces is open.
func afterLastBrace(text []byte) int {
	if bytes.IndexByte(text, '}') < 0 { // many times as fast as looking backwards through it all
		return 0
	}
	return bytes.LastIndexByte(text, '}') + 1
}

func endsInResult(text []byte) bool {
	text = bytes.TrimRight(text, " \t\n")
	line := text[bytes.LastIndexByte(text, '\n')+1:]
	switch string(line[bytes.LastIndexByte(line, ' ')+1:]) {
	case "1-0", "0-1", "1/2-1/2", "*":
		return line[0] != '%' && bytes.IndexByte(line, ';') < 0
	}
	return false
}
