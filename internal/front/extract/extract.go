// Package extract is the work of fram pgn: it selects games from files, and writes them again.
package extract

import (
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/pgn"
)

const maxThreads = 256

// Options are the command's flags, as they were typed.
type Options struct {
	Selection
	Style

	Check   bool   // count the games, and write none
	Unique  string // "", "games" or "moves"
	Output  string // "-" for standard output
	Split   string // a number of games, "year", or the name of a tag
	Threads int    // 0 for all

	// CheckOutput says why a file must not be written, if so.
	CheckOutput func(path string) error
}

// entry is a selected game, ready to be written.
type entry struct {
	text     []byte
	identity identity // with Unique
	part     string   // with a Split by tag
}

// job is Options once they have been checked.
type job struct {
	Options
	selector *selector
	format   *format
	split    split
}

func newJob(o Options) (j *job, err error) {
	switch {
	case o.Check && o.Output != "-":
		return nil, errors.New("--check writes no games, so it cannot go with --output")
	case o.Split != "" && o.Output == "-":
		return nil, errors.New("--split needs --output, whose name the files take after")
	case o.Unique != "" && o.Unique != "games" && o.Unique != "moves":
		return nil, fmt.Errorf("--unique: want games or moves, not %q", o.Unique)
	case o.Threads < 0 || o.Threads > maxThreads:
		return nil, fmt.Errorf("--threads: want 1 to %d, not %d", maxThreads, o.Threads)
	case o.Threads == 0:
		o.Threads = runtime.GOMAXPROCS(0)
	}
	j = &job{Options: o}
	j.format, err = newFormat(o.Style)
	if err != nil {
		return nil, err
	}
	j.split, err = parseSplit(o.Split)
	return j, err
}

// Run reads the files, and reports their faults as it goes.
func Run(files *input.Files, paths []string, stdout io.Writer, o Options) error {
	j, err := newJob(o)
	if err != nil {
		return &cli.UsageError{Err: err}
	}
	j.selector, err = newSelector(o.Selection, !j.format.OmitVariations, files.Options)
	if err != nil {
		return &cli.UsageError{Err: err}
	}
	if o.Check && o.Unique == "" && !j.selector.needsMoves {
		files.Mode = pgn.CheckOnly
	}
	files.KeepDiagrams = j.format.keepsDiagrams()

	out, err := j.openOutput(stdout)
	if err != nil {
		return err
	}
	defer out.abort()
	games, duplicates, err := j.copy(files, paths, out)
	if err != nil {
		return err
	}
	files.Bar.Close()
	if games > 0 || files.Errors == 0 { // a mistyped input must not empty the output
		if err := out.commit(); err != nil {
			return err
		}
	}
	if o.Unique != "" {
		fmt.Fprintf(files.Stderr, "dropped %d duplicate(s)\n", duplicates)
	}
	if o.Check {
		if _, err := fmt.Fprintf(stdout, "%d games, %d errors\n", games, files.Errors); err != nil {
			return err
		}
	} else if games == 0 && len(j.selector.tests) > 0 {
		fmt.Fprintln(files.Stderr, "no game was selected")
	}
	return files.Failure()
}

// copy returns how many games it has given to out, and how many it has dropped as duplicates.
func (j *job) copy(files *input.Files, paths []string, out output) (games, duplicates int, err error) {
	seen := map[identity]struct{}{}
	deliver := func(e entry) error {
		if j.Unique != "" {
			if _, again := seen[e.identity]; again {
				duplicates++
				return nil
			}
			seen[e.identity] = struct{}{}
		}
		games++
		return out.write(e)
	}
	err = input.Mapper[entry]{Files: files, Threads: j.Threads, Map: j.prepare, Deliver: deliver}.Run(paths)
	return games, duplicates, err
}

// prepare does all the work on a game that does not depend on the games before it.
func (j *job) prepare(g *pgn.Game) (e entry, selected bool, err error) {
	if !j.selector.selects(g) {
		return e, false, nil
	}
	if j.Unique != "" {
		e.identity = identify(g, j.Unique == "moves")
	}
	if j.Check {
		return e, true, nil
	}
	e.part = j.split.partOf(g)
	e.text, err = j.format.text(g)
	return e, true, err
}
