// Package suite runs an engine on EPD test suites and judges its answers.
package suite

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/epd"
)

// Problem is a position and what counts as solving it.
type Problem struct {
	ID          string
	Position    chess.Position
	Best, Avoid []chess.Move
	Mate        int                // moves to mate, negative if the mover is mated; 0 if not stated
	Points      map[chess.Move]int // partial credit, as the Strategic Test Suite gives
}

// maxFaults is how many bad lines Load lists before it gives up on a file.
const maxFaults = 10

// Load reads a whole suite, so that a bad line is found before any time is spent. Messages call the
// input name.
func Load(r io.Reader, name string) ([]Problem, error) {
	var problems []Problem
	var faults []error
	reader := epd.NewReader(r)
	for record, err := range reader.All() {
		var p Problem
		if err == nil {
			p, err = newProblem(record)
			if err != nil {
				err = &epd.LineError{Line: reader.Line(), Err: err}
			}
		}
		if err == nil {
			p.ID = cmp.Or(p.ID, fmt.Sprint("line ", reader.Line()))
			problems = append(problems, p)
			continue
		}
		faults = append(faults, fmt.Errorf("%s: %w", name, err))
		if len(faults) == maxFaults {
			faults = append(faults, errors.New("the rest was not read"))
			break
		}
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	if len(problems) == 0 {
		return nil, fmt.Errorf("%s holds no positions", name)
	}
	return problems, nil
}

func newProblem(r epd.Record) (p Problem, err error) {
	p = Problem{ID: r.Text("id"), Position: r.Position, Points: readPoints(r)}
	p.Best, err = r.Moves("bm")
	if err != nil {
		return p, err
	}
	p.Avoid, err = r.Moves("am")
	if err != nil {
		return p, err
	}
	p.Mate, err = r.Mate()
	if err != nil {
		return p, err
	}
	if len(p.Best)+len(p.Avoid) == 0 && p.Mate == 0 {
		return p, errors.New("nothing to solve: the position needs bm, am or dm")
	}
	return p, nil
}

// readPoints takes moves from c9 or c7 with their points in c8, or else a c0 such as "f5=10, Bf2=3".
// These are free comments, so one that does not fit is no fault.
func readPoints(r epd.Record) map[chess.Move]int {
	for _, opcode := range []string{"c9", "c7"} {
		if points := pair(r.Position, strings.Fields(r.Text(opcode)), strings.Fields(r.Text("c8"))); points != nil {
			return points
		}
	}
	var moves, numbers []string
	for _, item := range strings.Fields(strings.ReplaceAll(r.Text("c0"), ",", " ")) {
		at := strings.LastIndexByte(item, '=')
		if at < 0 {
			return nil
		}
		moves, numbers = append(moves, item[:at]), append(numbers, item[at+1:])
	}
	return pair(r.Position, moves, numbers)
}

func pair(p chess.Position, moves, numbers []string) map[chess.Move]int {
	if len(moves) == 0 || len(moves) != len(numbers) {
		return nil
	}
	points := map[chess.Move]int{}
	for i := range moves {
		m, moveErr := p.ParseSAN(moves[i])
		n, numberErr := strconv.Atoi(numbers[i])
		if moveErr != nil || numberErr != nil {
			return nil
		}
		points[m] = max(points[m], n)
	}
	return points
}

// goal says what the problem asks, in the words of EPD.
func (p *Problem) goal() string {
	var words []string
	list := func(opcode string, moves []chess.Move) {
		if len(moves) > 0 {
			words = append(words, opcode)
		}
		for _, m := range moves {
			words = append(words, p.Position.SAN(m))
		}
	}
	list("bm", p.Best)
	list("am", p.Avoid)
	if p.Mate != 0 {
		words = append(words, fmt.Sprint("#", p.Mate))
	}
	return strings.Join(words, " ")
}
