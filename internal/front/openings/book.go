// Package openings loads books of start positions, one a line as EPD or FEN.
package openings

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/internal/sys/textfile"
)

const (
	maxLineBytes = 1 << 20
	maxBookBytes = 4 << 30
)

// Book is a list of at least one position. It parses a line only when asked for it, so drawing a few
// from millions is quick. It is safe for concurrent use.
type Book struct {
	name  string
	lines []line
}

type line struct {
	text   string
	number int
}

// Read loads a book. The name starts the text of its errors. Only the first position is checked, which
// refuses a file of another kind at once.
func Read(in io.Reader, name string) (*Book, error) {
	b := &Book{name: name}
	lines := textfile.NewLines(in, maxLineBytes)
	for size := int64(0); size <= maxBookBytes; {
		text, err := lines.Next()
		switch {
		case err == io.EOF && len(b.lines) == 0:
			return nil, fmt.Errorf("%s holds no positions", name)
		case err == io.EOF:
			return b, nil
		case err != nil:
			return nil, fmt.Errorf("%s: line %d: %w", name, lines.Number(), err)
		}
		size += int64(len(text)) + 1
		if isRemark(text) {
			continue
		}
		b.lines = append(b.lines, line{text, lines.Number()})
		if len(b.lines) == 1 {
			if _, err := b.Position(0); err != nil {
				return nil, err
			}
		}
	}
	return nil, fmt.Errorf("%s is larger than %d GiB, the limit for a book", name, maxBookBytes>>30)
}

// isRemark reports whether a line is one that epd.Reader skips.
func isRemark(text string) bool {
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return text == "" || strings.IndexByte("#%;", text[0]) >= 0 || strings.HasPrefix(text, "//")
}

// Of returns a book of the given positions, of which there must be at least one.
func Of(positions ...chess.Position) *Book {
	b := &Book{name: "the book"}
	for i, p := range positions {
		text, _ := p.MarshalText() // never fails
		b.lines = append(b.lines, line{string(text), i + 1})
	}
	return b
}

// Len returns the number of positions.
func (b *Book) Len() int { return len(b.lines) }

// Position parses position number i, from 0. An error names the book and the line.
func (b *Book) Position(i int) (chess.Position, error) {
	record, err := epd.Parse(b.lines[i].text)
	return record.Position, b.blame(i, err)
}

// Each parses the positions in order, and stops at the first error, its own or visit's. Either kind
// names the book and the line.
func (b *Book) Each(visit func(*chess.Position) error) error {
	for i := range b.lines {
		p, err := b.Position(i)
		if err != nil {
			return err
		}
		if err := visit(&p); err != nil {
			return b.blame(i, err)
		}
	}
	return nil
}

func (b *Book) blame(i int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: line %d: %w", b.name, b.lines[i].number, err)
}
