package perft

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/framchess/fram/internal/sys/textfile"
)

const maxSuiteLine = 64 << 10

// Case is a position of a suite with its known counts.
type Case struct {
	Line   int
	ID     string // may be empty
	FEN    string // not yet checked
	Counts []Known
}

// Known is the right count at one depth.
type Known struct {
	Depth int
	Nodes uint64
}

// ReadSuite reads lines of the form "FEN ;D1 20 ;D2 400", or blocks of the lines "id NAME", "epd FEN"
// and "perft DEPTH NODES". Blank lines and comments from # on are ignored.
func ReadSuite(r io.Reader) ([]Case, error) {
	var s suiteReader
	lines := textfile.NewLines(r, maxSuiteLine)
	for {
		line, err := lines.Next()
		if err == io.EOF {
			break
		}
		if err == nil {
			err = s.add(line, lines.Number())
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", lines.Number(), err)
		}
	}
	if len(s.cases) == 0 {
		return nil, errors.New("no positions")
	}
	for _, c := range s.cases {
		if len(c.Counts) == 0 {
			return nil, fmt.Errorf("line %d: the position has no counts", c.Line)
		}
	}
	return s.cases, nil
}

type suiteReader struct {
	cases []Case
	id    string // of the next position
}

func (s *suiteReader) add(line string, number int) error {
	line, _, _ = strings.Cut(line, "#")
	fields := strings.Fields(line)
	if len(fields) == 0 {
		return nil
	}
	switch rest := strings.Join(fields[1:], " "); strings.ToLower(fields[0]) {
	case "id":
		s.id = rest
		return nil
	case "epd":
		s.start(rest, number)
		return nil
	case "perft":
		if len(s.cases) == 0 || s.id != "" {
			return errors.New("a perft line needs an epd line before it")
		}
		return s.addCount(fields[1:])
	}
	fen, counts, ok := strings.Cut(line, ";")
	if !ok {
		return fmt.Errorf("want a FEN and counts such as \";D1 20 ;D2 400\", not %.60q", line)
	}
	s.start(strings.TrimSpace(fen), number)
	for count := range strings.SplitSeq(counts, ";") {
		words := strings.Fields(count)
		switch {
		case len(words) == 0:
		case words[0] == "id":
			s.cases[len(s.cases)-1].ID = strings.Trim(strings.Join(words[1:], " "), `"`)
		default:
			if err := s.addCount(words); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *suiteReader) start(fen string, line int) {
	s.cases = append(s.cases, Case{Line: line, ID: s.id, FEN: fen})
	s.id = ""
}

func (s *suiteReader) addCount(words []string) error {
	if len(words) == 2 {
		depth, err1 := strconv.Atoi(strings.TrimPrefix(strings.ToUpper(words[0]), "D"))
		nodes, err2 := strconv.ParseUint(words[1], 10, 64)
		if err1 == nil && err2 == nil && depth >= 0 && depth <= MaxDepth {
			c := &s.cases[len(s.cases)-1]
			c.Counts = append(c.Counts, Known{depth, nodes})
			return nil
		}
	}
	given := strings.Join(words, " ")
	return fmt.Errorf("want a depth from 0 to %d and a count in plain digits, not %.40q", MaxDepth, given)
}
