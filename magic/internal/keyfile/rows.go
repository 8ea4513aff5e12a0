package keyfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// row is a record that has something in it.
type row struct {
	line   int
	cells  []string // without the empty ones at the end, which spreadsheets add
	marked bool     // it starts like a comment, and may be one
}

// cell returns "" for a column that the row lacks.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// noSeparator stands for the separator of a file with one column.
const noSeparator = '\x1f'

var (
	quoted = regexp.MustCompile(`"[^"]*"`)
	// A comment may follow one or two numbers. Elsewhere # and // are text, as in "C#".
	commented    = regexp.MustCompile(`^(\s*[-+]?\d\w*(?:[\s,;:=>]+[-+]?\d\w*)?)(?:[,;]?\s+#|[,;]?\s*//|[,;]?\s*/\*.*\*/\s*$)`)
	sheetError   = regexp.MustCompile(`^#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)`)
	blockComment = regexp.MustCompile(`^\s*/\*.*?\*/`)
	thousands    = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[, ]0\d\d$`)
	spacedQuote  = regexp.MustCompile(`^(\s*"[^"]*") +([,;:=])`)
)

// separators lists what may part the columns, and how a line shows it. The first wins a tie:
// in 1;2,5 the comma is a decimal one. Signs and spaces count only before a number, so that
// "std::map" and "order by" stay whole.
var separators = []struct {
	comma rune
	sign  *regexp.Regexp
}{
	{';', regexp.MustCompile(`;.`)},
	{'\t', regexp.MustCompile(`[^,\s] *\t`)},
	{',', regexp.MustCompile(`,.`)},
	{'=', regexp.MustCompile(`^[^=]+=>?\s*[-+]?\d\w*[,;]?$`)},
	{':', regexp.MustCompile(`^[^:]+:\s*[-+]?\d\w*[,;]?$`)},
	{' ', regexp.MustCompile(`[ \t][-+]?\d\w*,?$`)},
	{',', regexp.MustCompile(`.,$`)},
	{';', regexp.MustCompile(`.;$`)},
}

// hexPair is a line of two numbers that need not start with a digit.
var hexPair = regexp.MustCompile(`^\w+\s*(=|:|\s)>?\s*\w+,?$`)

func isMarked(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return strings.HasPrefix(line, "#") && !sheetError.MatchString(line) || strings.HasPrefix(line, "//")
}

// tidy prepares the lines for a reader of CSV, and returns the numbers of those that lost a comment.
// It leaves alone a line that goes on with a quoted cell.
func tidy(lines []string) (remarks []int) {
	inQuotes := false
	for i, line := range lines {
		if !inQuotes {
			data := uncommented(line)
			if data != line {
				remarks = append(remarks, i+1)
			}
			lines[i] = tightQuote(data)
		}
		if (inQuotes || !isMarked(line)) && strings.Count(lines[i], `"`)%2 == 1 {
			inQuotes = !inQuotes
		}
	}
	return remarks
}

// uncommented removes from a line a comment beside its data, or a fence of Markdown.
func uncommented(line string) string {
	if strings.HasPrefix(line, "```") {
		return ""
	}
	if !strings.ContainsAny(line, "#/") {
		return line
	}
	line = blockComment.ReplaceAllString(line, "")
	if match := commented.FindStringSubmatch(line); match != nil {
		return match[1]
	}
	return line
}

// tightQuote removes the spaces between a quoted key and its separator, which CSV does not allow.
func tightQuote(line string) string {
	if !strings.Contains(line, `"`) {
		return line
	}
	return spacedQuote.ReplaceAllString(line, "$1$2")
}

// separator returns the one that the most of the first lines show, if at least half do.
func (r *reader) separator(lines []string) rune {
	var plain, marked []string
	for _, line := range lines[:min(len(lines), 1000)] {
		line = strings.TrimSpace(quoted.ReplaceAllString(line, "0"))
		switch {
		case isMarked(line):
			marked = append(marked, line)
		case line != "":
			plain = append(plain, line)
		}
	}
	if len(plain) == 0 {
		plain = marked
	}
	best, most := rune(noSeparator), max(0, len(plain)-1)/2
	for _, s := range separators {
		shown := 0
		for _, line := range plain {
			if s.sign.MatchString(line) || r.Hex && partsHex(line, s.comma) {
				shown++
			}
		}
		if shown > most {
			best, most = s.comma, shown
		}
	}
	return best
}

func partsHex(line string, comma rune) bool {
	match := hexPair.FindStringSubmatch(line)
	return match != nil && match[1] == string(comma)
}

// rows parses the lines as CSV with the given separator.
func (r *reader) rows(lines []string, comma rune) (rows []row, err error) {
	text := strings.Join(lines, "\n")
	if comma == ' ' {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	in := csv.NewReader(strings.NewReader(text))
	in.Comma = comma
	in.FieldsPerRecord = -1
	in.TrimLeadingSpace = comma != '\t' // it would swallow empty cells
	var empty []int
	for {
		cells, err := in.Read()
		if errors.Is(err, io.EOF) {
			r.noteLines(empty, "skipped, since every field is empty")
			return rows, nil
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			start := lines[fault.StartLine-1]
			if fault.StartLine != fault.Line || !isMarked(start) {
				return nil, fmt.Errorf(`line %d: %w; put such a field in quotes, and double each " inside it`, fault.StartLine, fault.Err)
			}
			r.note("line %d: skipped as a comment", fault.Line)
			continue
		}
		next := newRow(in, cells, lines)
		if len(next.cells) > 0 {
			rows = append(rows, next)
		} else if strings.TrimSpace(lines[next.line-1]) != "" {
			empty = append(empty, next.line)
		}
		if len(rows) > 4*r.MaxKeys {
			return nil, fmt.Errorf("more keys than the limit of %d", r.MaxKeys)
		}
	}
}

// newRow trims the cells of the record that was just read, but for those in quotes.
func newRow(in *csv.Reader, cells, lines []string) row {
	for i, cell := range cells {
		line, column := in.FieldPos(i)
		if strings.HasPrefix(lines[line-1][column-1:], `"`) {
			continue
		}
		if strings.ContainsRune("=: ", in.Comma) && i > 0 { // pasted from source code, as in 1 => 2,
			cell = strings.TrimRight(strings.TrimPrefix(cell, ">"), ",; ")
		}
		cells[i] = strings.TrimSpace(cell)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	line, _ := in.FieldPos(0)
	numbering := len(cells) > 1 && cells[0] == "#" && in.Comma != ' ' // the heading of a column
	spansLines := slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") })
	return row{line, cells, isMarked(lines[line-1]) && !numbering && !spansLines}
}
