// Package solve runs the mate solver on a position or on files of problems, and words its results.
package solve

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/internal/cli"
	"github.com/framchess/fram/internal/cli/input"
	"github.com/framchess/fram/internal/search/mate"
)

// MaxMoves is the longest mate that can be asked for.
const MaxMoves = mate.MaxMoves

// Options say what to prove, and with what.
type Options struct {
	Mate       int // 0 to take each problem's own length
	Threads    int
	HashMB     int
	Time       time.Duration // for each position; 0 for no limit
	Variations bool          // print them for files too
}

var errUnknown = errors.New("a limit was reached before the proof was whole")

// session is one run of the command.
type session struct {
	Options
	files  *input.Files
	out    io.Writer
	solver *mate.Solver
}

// Run solves the position that args spell, or the problems in the files that they name. It fails if a
// result is unknown or differs from the stated one, but not because there is no mate.
func Run(files *input.Files, out io.Writer, args []string, o Options) error {
	if o.Mate > 0 && o.Mate <= 3 {
		o.HashMB = min(o.HashMB, 4) // getting more from the system would take longer than the proof
	}
	solver, err := mate.New(o.HashMB)
	if err != nil {
		return cli.Usagef("--hash: %w", err)
	}
	defer solver.Close()
	s := &session{Options: o, files: files, out: out, solver: solver}
	if input.IsFENArgument(args) {
		return s.solvePosition(strings.Join(args, " "))
	}
	return s.solveFiles(args)
}

func (s *session) solvePosition(fen string) error {
	if s.Mate == 0 {
		return cli.Usagef("say how long a mate to look for, as in --mate 3")
	}
	p, err := input.Position(s.files.Stderr, fen)
	if err != nil {
		return err
	}
	s.Variations = true
	a := s.solve(mate.Problem{Position: p, Moves: s.Mate})
	if _, err := fmt.Fprintf(s.out, "%s%s\n", a.play, a.verdict()); err != nil {
		return err
	}
	switch {
	case a.Complete:
		return nil
	case s.files.Context.Err() != nil:
		return s.files.Context.Err()
	}
	return errUnknown
}

func (s *session) solveFiles(paths []string) error {
	var total tally
	for _, path := range paths {
		err := s.files.Open(path, func(in *bufio.Reader) error {
			return s.files.Positions(path, in, func(r epd.Record) error { return s.solveRecord(path, r, &total) })
		})
		if err != nil {
			fmt.Fprintln(s.out, total)
			return err
		}
	}
	_, err := fmt.Fprintln(s.out, total)
	return errors.Join(err, s.files.Failure(), total.failure())
}

func (s *session) solveRecord(path string, r epd.Record, total *tally) error {
	name := r.Position.FEN()
	if r.Has("id") {
		name = fmt.Sprintf("%q", r.Text("id"))
	}
	stated, err := r.Mate()
	problem := mate.Problem{Position: r.Position, Moves: s.Mate, Defending: stated < 0}
	if s.Mate == 0 {
		problem.Moves = max(stated, -stated)
	}
	if err == nil && (problem.Moves < 1 || problem.Moves > MaxMoves) {
		err = fmt.Errorf("it states no mate of 1 to %d moves, such as \"dm 3\"; give --mate", MaxMoves)
	}
	if err != nil {
		s.files.Fail(path, fmt.Errorf("%s: %w", name, err))
		return nil
	}

	a := s.solve(problem)
	a.stated = max(stated, -stated)
	total.add(a)
	_, err = fmt.Fprintf(s.out, "%s: %s%s, %.3f s\n%s", name, a.verdict(), a.remark(), a.time.Seconds(), a.play)
	return err
}

func (s *session) solve(problem mate.Problem) answer {
	ctx := s.files.Context
	if s.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.Time)
		defer cancel()
	}
	meter := cli.NewMeter(s.files.Stderr, 100, "solving", 30*time.Second)
	problem.Threads = s.Threads
	problem.Progress = func(moves, done, total int) {
		meter.Set(int64(99*done/total), func() string { return fmt.Sprintf("trying mate in %d", moves) })
	}
	began := time.Now()
	a := answer{problem: problem, Result: s.solver.Solve(ctx, problem)}
	a.time = time.Since(began)
	meter.Close()

	if !s.Variations || a.Mate == 0 {
		return a
	}
	keys := a.sortedKeys()
	if problem.Defending {
		keys = []chess.Move{chess.NoMove}
	}
	for _, key := range keys {
		if play, ok := s.solver.Explain(ctx, problem, key, a.Mate); ok {
			a.play += describe(problem.Position, key, play)
		}
	}
	return a
}
