package input

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/internal/sys/textfile"
)

const maxLine = 1 << 20

var positionsName = regexp.MustCompile(`(?i)\.(epd|fen)(\.(gz|zst|bz2))?$`)

// HoldsPositions tells a file of FEN or EPD lines from one of games, by its name or its first line.
// It consumes nothing, and waits for no more than has come.
func HoldsPositions(path string, in *bufio.Reader) bool {
	if positionsName.MatchString(path) {
		return true
	}
	_, _ = in.Peek(1)
	head, _ := in.Peek(in.Buffered())
	for line := range strings.Lines(string(head)) {
		if !isRemark(line) {
			return LooksLikeFEN(line) || findColumn(line) != nil
		}
	}
	return false
}

func isRemark(line string) bool {
	line = strings.Trim(line, " \t\n\x00\x1a\u00a0")
	return line == "" || strings.ContainsAny(line[:1], "#%;") || strings.HasPrefix(line, "//")
}

// column is where a table keeps its FENs.
type column struct {
	separator rune
	index     int
}

// findColumn returns nil unless line is the header of a table with a column called FEN.
func findColumn(line string) *column {
	for _, separator := range ",;\t" {
		index := slices.IndexFunc(cells(line, separator), func(name string) bool { return strings.EqualFold(trim(name), "fen") })
		if index >= 0 {
			return &column{separator, index}
		}
	}
	return nil
}

func cells(line string, separator rune) []string {
	table := csv.NewReader(strings.NewReader(line))
	table.Comma = separator
	row, _ := table.Read()
	return row
}

// Positions calls visit with each sound position of an open file: lines of EPD, of what [ParseFEN]
// takes, or of a table whose header names a column FEN.
func (f *Files) Positions(path string, in io.Reader, visit func(epd.Record) error) error {
	lines := textfile.NewLines(in, maxLine)
	var table *column
	for first := true; f.Context.Err() == nil; {
		line, err := lines.Next()
		switch {
		case err == io.EOF:
			return nil
		case errors.Is(err, textfile.ErrTooLong):
			f.Fail(path, &epd.LineError{Line: lines.Number(), Err: err})
			continue
		case err != nil:
			f.Fail(path, err)
			return nil
		case isRemark(line):
			continue
		}
		if first {
			first = false
			table = findColumn(line)
			if table != nil {
				continue
			}
		}
		if table != nil && strings.Trim(line, ",;\t\" ") == "" {
			continue
		}

		record, notes, err := parseRecord(line, table)
		if err != nil {
			f.Fail(path, &epd.LineError{Line: lines.Number(), Err: err})
			continue
		}
		for _, note := range notes {
			f.Warn(path, fmt.Errorf("line %d: %s", lines.Number(), note))
		}
		if err := visit(record); err != nil {
			return err
		}
	}
	return f.Context.Err()
}

func parseRecord(line string, table *column) (epd.Record, []string, error) {
	if table != nil {
		row := cells(line, table.separator)
		if table.index >= len(row) {
			return epd.Record{}, nil, errors.New("the row has no FEN")
		}
		line = row[table.index]
	}
	record, err := epd.Parse(line)
	if err == nil || strings.Contains(line, ";") || !LooksLikeFEN(line) {
		return record, nil, err
	}
	p, notes, err := ParseFEN(line)
	return epd.Record{Position: p}, notes, err
}
