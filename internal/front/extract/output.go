package extract

import (
	"bufio"
	"bytes"
	"io"
	"unicode"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/sys/packed"
)

// output is where the games go. Files change only on commit, and abort may follow it.
type output interface {
	write(entry) error
	commit() error
	abort()
}

func (j *job) openOutput(stdout io.Writer) (output, error) {
	if j.Split != "" {
		return newParts(j.split, j.Output, j.CheckOutput), nil
	}
	if err := j.CheckOutput(j.Output); err != nil {
		return nil, err
	}
	if j.Output == "-" {
		return stream{bufio.NewWriterSize(stdout, 64<<10), cli.IsTerminal(stdout)}, nil
	}
	created, err := packed.Create(j.Output)
	return file{created}, err
}

type stream struct {
	*bufio.Writer
	isTerminal bool
}

func (s stream) write(e entry) error {
	if s.isTerminal {
		e.text = bytes.Map(defuse, e.text)
	}
	_, err := s.Write(e.text)
	return err
}

// defuse keeps a game's text from giving orders to the terminal.
func defuse(c rune) rune {
	if unicode.IsControl(c) && c != '\n' && c != '\t' {
		return unicode.ReplacementChar
	}
	return c
}

func (s stream) commit() error { return s.Flush() }
func (s stream) abort()        { _ = s.Flush() } // so that the output ends with a whole game

type file struct{ *packed.File }

func (f file) write(e entry) error {
	_, err := f.Write(e.text)
	return err
}

func (f file) commit() error { return f.Commit() }
func (f file) abort()        { f.Abort() }
