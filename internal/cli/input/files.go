// Package input reads the games and positions that users hand to a command or to the board. It
// takes more than the strict parsers do, and says what it assumed.
package input

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/sys/packed"
	"github.com/framchess/fram/internal/sys/textfile"
	"github.com/framchess/fram/pgn"
)

// Files reads the files named on a command line, reports what is wrong in them, and counts.
type Files struct {
	Context context.Context
	Stdin   io.Reader
	Stderr  io.Writer
	Options Options
	Mode    pgn.Mode

	KeepDiagrams bool // or else they are skipped with a warning; see [pgn.Game.IsDiagram]

	Bar    *cli.Progress // wiped before each message
	OnRead func(n int64) // hears of the bytes taken from a file, if not nil

	Errors int // how many have been reported

	warned map[string]int // how often each warning about a game has been given
}

// TotalSize returns the size of the files together, or 0 if that of any is unknown.
func TotalSize(paths []string) (size int64) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return 0
		}
		size += info.Size()
	}
	return size
}

// report prints a problem as "file:line: game N: cause", the form that editors can jump to.
func (f *Files) report(path, kind string, err error) {
	f.Bar.Clear()
	name := cli.InputName(path)
	fault, inGame := errors.AsType[*pgn.Error](err)
	switch {
	case inGame:
		fmt.Fprintf(f.Stderr, "%s:%d: game %d: %s%v\n", name, fault.Line, fault.Game, kind, fault.Err)
	case strings.Contains(err.Error(), name+":"), strings.HasPrefix(err.Error(), name+" "):
		fmt.Fprintf(f.Stderr, "%s%v\n", kind, err)
	default:
		fmt.Fprintf(f.Stderr, "%s: %s%v\n", name, kind, err)
	}
}

// A database may have the same oddity in every game.
const maxRepeats, maxRemembered = 3, 1000

// Warn reports an oddity that loses nothing.
func (f *Files) Warn(path string, err error) {
	fault, inGame := errors.AsType[*pgn.Error](err)
	if !inGame {
		f.report(path, "warning: ", err)
		return
	}
	if f.warned == nil || len(f.warned) > maxRemembered {
		f.warned = map[string]int{}
	}
	text := fault.Err.Error()
	f.warned[text]++
	switch times := f.warned[text]; {
	case times < maxRepeats:
		f.report(path, "warning: ", fault)
	case times == maxRepeats:
		f.report(path, "warning: ", withRemark(fault, "this warning will not be repeated"))
	}
}

func withRemark(fault *pgn.Error, remark string) *pgn.Error {
	return &pgn.Error{Game: fault.Game, Line: fault.Line, Err: fmt.Errorf("%w; %s", fault.Err, remark)}
}

// Fail reports and counts an error, unless the command has been interrupted.
func (f *Files) Fail(path string, err error) {
	if f.Context.Err() != nil {
		return
	}
	fault, inGame := errors.AsType[*pgn.Error](err)
	switch {
	case inGame && errors.Is(fault, pgn.ErrDiagram):
		f.report(path, "warning: skipped ", fault)
		return
	case inGame && errors.Is(fault, pgn.ErrLanguage):
		err = withRemark(fault, "if they are not English, name the language, as in --language de")
	}
	f.Errors++
	f.report(path, "", err)
}

// Failure returns the error that ends a command after problems have been reported, or nil.
func (f *Files) Failure() error {
	if f.Errors == 0 {
		return nil
	}
	return fmt.Errorf("%d error(s) in the input", f.Errors)
}

// Open calls read with a file's content, unpacked and as UTF-8. A file that cannot be opened is
// reported, and is no reason to stop: the error is that of read or of the context.
func (f *Files) Open(path string, read func(*bufio.Reader) error) error {
	file, err := cli.OpenContext(f.Context, f.Stdin, path)
	if err != nil {
		f.Fail(path, err)
		return f.Context.Err()
	}
	defer file.Close()
	content, err := packed.NewReader(countingReader{file, f.OnRead})
	if err != nil {
		f.Fail(path, err)
		return f.Context.Err()
	}
	defer content.Close()

	text := textfile.NewReader(f.Options.Encoding.Decode(content))
	if err := read(bufio.NewReader(text)); err != nil {
		return err
	}
	if err := f.Context.Err(); err != nil {
		return err
	}
	if text.UsedWindows1252() {
		f.Warn(path, errNotUTF8)
	}
	return nil
}

var (
	errNotUTF8 = errors.New("the text is not UTF-8, and was read as Windows-1252; " +
		"if names look wrong, give its character set, as in --encoding windows-1251")

	// ErrNoGames is the warning for an empty file.
	ErrNoGames = errors.New("there is no game in it")
)

// newReader reads text that [Files.Open] has decoded.
func (f *Files) newReader(text io.Reader) *pgn.Reader {
	reader := f.Options.NewReader(textfile.Decoded(text))
	reader.Mode = f.Mode
	reader.KeepDiagrams = f.KeepDiagrams
	return reader
}

// Games calls visit with each sound game of a file from [Files.Open], and its place there.
func (f *Files) Games(path string, in io.Reader, visit func(g *pgn.Game, number, line int) error) error {
	return f.drain(path, f.newReader(in), visit)
}

func (f *Files) drain(path string, reader *pgn.Reader, visit func(g *pgn.Game, number, line int) error) error {
	errorsBefore := f.Errors
	reader.Warn = func(e *pgn.Error) { f.Warn(path, e) }
	for g, fault := range reader.All() {
		if err := f.Context.Err(); err != nil {
			return err
		}
		if fault != nil {
			f.Fail(path, fault)
			continue
		}
		number, line := reader.Place()
		if err := visit(g, number, line); err != nil {
			return err
		}
	}
	if number, _ := reader.Place(); number == 0 && f.Errors == errorsBefore && f.Context.Err() == nil {
		f.Warn(path, ErrNoGames)
	}
	return nil
}

// EachGame calls visit with each sound game of the files, in order.
func (f *Files) EachGame(paths []string, visit func(*pgn.Game) error) error {
	for _, path := range paths {
		err := f.Open(path, func(in *bufio.Reader) error {
			return f.Games(path, in, func(g *pgn.Game, _, _ int) error { return visit(g) })
		})
		if err != nil {
			return err
		}
	}
	return nil
}

type countingReader struct {
	io.Reader
	count func(int64)
}

func (r countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if r.count != nil {
		r.count(int64(n))
	}
	return n, err
}
