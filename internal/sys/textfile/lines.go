package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// ErrTooLong reports a line over the limit.
var ErrTooLong = errors.New("line too long")

// Lines reads text a line at a time, decoded as by [Reader].
type Lines struct {
	in       *bufio.Reader
	limit    int
	number   int
	line     []byte
	skipping bool // the rest of a refused line is still to come
}

// NewLines returns a reader of r's lines, each at most limit bytes of UTF-8 without its line end.
func NewLines(r io.Reader, limit int) *Lines {
	return &Lines{in: bufio.NewReader(NewReader(r)), limit: limit}
}

// Number returns the number of the line that Next last returned or refused, from 1.
func (l *Lines) Number() int { return l.number }

// Next returns the next line without its line end, or io.EOF after the last one. As soon as a line
// passes the limit it returns an error that wraps ErrTooLong; the next call reads the line after.
func (l *Lines) Next() (string, error) {
	l.line = l.line[:0]
	for {
		part, ended, err := l.part()
		if err != nil && (err != io.EOF || len(l.line) == 0) {
			return "", err
		}
		if l.skipping {
			l.skipping = !ended
			continue
		}
		if len(l.line)+len(part) > l.limit {
			l.number++
			l.skipping = !ended
			return "", fmt.Errorf("%w: the limit is %d bytes", ErrTooLong, l.limit)
		}
		l.line = append(l.line, part...)
		if ended || err == io.EOF {
			l.number++
			return string(l.line), nil
		}
	}
}

// part consumes as much of the line as has arrived, and its end if that has too.
func (l *Lines) part() (part []byte, ended bool, err error) {
	if _, err := l.in.Peek(1); err != nil {
		return nil, false, err
	}
	arrived, _ := l.in.Peek(l.in.Buffered())
	part, rest, ended := bytes.Cut(arrived, []byte("\n"))
	_, err = l.in.Discard(len(arrived) - len(rest))
	return part, ended, err
}
