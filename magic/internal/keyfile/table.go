package keyfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// layout says where a table has its keys and values.
type layout struct {
	header     []string
	named      bool // the header has a column "key"
	start      int  // the line on which the data may start
	width      int  // the most cells in a row
	key, value int  // columns; value is -1 if there is none
}

// readTable reads a list or a spreadsheet.
func (r *reader) readTable(lines []string) error {
	remarks := tidy(lines)
	comma := r.separator(lines)
	rows, err := r.rows(lines, comma)
	if err != nil || len(rows) == 0 {
		return err
	}
	if comma == '\t' && r.namedHeader(rows) < 0 { // tabs may only line the columns up
		for i := range rows {
			rows[i].cells = slices.DeleteFunc(rows[i].cells, func(cell string) bool { return cell == "" })
		}
	}
	l, err := r.layout(rows)
	if err != nil {
		return err
	}
	// With spaces between the columns, such a header may be a title in prose.
	if values := column(l.header, "value"); values > 1 && !l.named && comma != ' ' {
		return fmt.Errorf(`line %d: column %d has the values, but none is named "key"`, l.start-1, values+1)
	}
	if (comma == ',' || comma == ' ') && len(l.header) < 2 && r.Kind == Numbers && !r.Hex {
		if err := checkThousands(rows, lines, comma); err != nil {
			return err
		}
	}
	var comments, kept, headers []int
	for _, row := range rows {
		switch {
		case row.marked && r.isComment(row, l):
			comments = append(comments, row.line)
			continue
		case row.line < l.start:
			continue
		case slices.Equal(row.cells, l.header): // joined files repeat their header
			headers = append(headers, row.line)
			continue
		case row.marked:
			kept = append(kept, row.line)
		}
		if err := r.addRow(row, l); err != nil {
			return fmt.Errorf("line %d: %w", row.line, err)
		}
	}
	r.noteLines(remarks, "a comment or a fence of code is left out; a key that looks like one needs quotes")
	r.noteLines(headers, "skipped as a repeat of the header")
	r.noteLines(comments, "skipped as a comment")
	r.noteLines(kept, "starts like a comment, but is read as data")
	r.noteLayout(l, comma)
	return nil
}

// checkThousands refuses a list such as 1,000 and 2,500, which would pass for keys with values.
// Only a zero before a value's digits tells the two apart.
func checkThousands(rows []row, lines []string, comma rune) error {
	for _, row := range rows {
		if line := strings.TrimSpace(lines[row.line-1]); thousands.MatchString(line) {
			return fmt.Errorf("line %d: %q could be one number or two: write numbers without separators between thousands, "+
				`or put the header "key%cvalue" above`, row.line, line, comma)
		}
	}
	return nil
}

// isComment judges a row that starts with # or //.
func (r *reader) isComment(row row, l layout) bool {
	switch {
	case row.line < l.start:
		return true
	case r.Kind == Numbers:
		return len(row.cells) > l.width || !r.isNumber(row.cell(l.key))
	case l.value >= 0:
		return !r.isNumber(row.cell(l.value)) || l.key == 0 && isProse(row)
	}
	return isProse(row)
}

// isProse tells "# a remark" from "#define".
func isProse(row row) bool { return strings.Contains(row.cells[0], " ") }

func (r *reader) addRow(row row, l layout) error {
	key, value := row.cell(l.key), row.cell(l.value)
	if len(row.cells) > l.width {
		return fmt.Errorf("found %d fields where the file began with %d; quote any text that has the separator in it, "+
			"and write numbers without separators between thousands", len(row.cells), l.width)
	}
	if key == "" || value == "" && l.value >= 0 {
		return errors.New("the key or its value is missing, or this line has another separator than the rest")
	}
	return r.add(row.line, key, value)
}

func (r *reader) noteLayout(l layout, comma rune) {
	kind := "numbers"
	if r.Kind == Strings {
		kind = "strings"
	}
	switch {
	case l.value >= 0:
		r.note("keys are %s from column %d, and values come from column %d; the separator is %q", kind, l.key+1, l.value+1, comma)
	case l.width > 1:
		r.note(`keys are %s from column %d, numbered from 0 since no column is named "value"`, kind, l.key+1)
	case r.Kind == Strings && comma != noSeparator: // as in a list of "&amp;" and "&lt;"
		r.note("keys are strings, numbered from 0; the separator is %q, so a key that ends in one needs quotes", comma)
	default:
		r.note("keys are %s, numbered from 0", kind)
	}
}

// column returns the column with a heading such as "key" or "Keys", or -1.
func column(header []string, name string) int {
	return slices.IndexFunc(header, func(h string) bool { return strings.TrimSuffix(strings.ToLower(h), "s") == name })
}

// namedHeader returns the row above every number that names a key column among others, or -1.
func (r *reader) namedHeader(rows []row) int {
	for i, row := range rows {
		switch {
		case row.marked:
		case slices.ContainsFunc(row.cells, r.isNumber) && (column(row.cells, "key") < 0 || column(row.cells, "value") < 0):
			return -1
		case len(row.cells) > 1 && column(row.cells, "key") >= 0:
			return i
		}
	}
	return -1
}

// layout finds the header and the columns, and settles the kind of the keys.
func (r *reader) layout(all []row) (l layout, err error) {
	rows := slices.DeleteFunc(slices.Clone(all), func(row row) bool { return row.marked })
	if len(rows) == 0 {
		rows = slices.DeleteFunc(slices.Clone(all), isProse)
	}
	if len(rows) == 0 {
		return layout{start: all[len(all)-1].line + 1}, nil
	}
	first, err := r.firstData(rows)
	if err != nil {
		return l, err
	}
	if first > 0 {
		l.header = rows[first-1].cells
		l.named = column(l.header, "key") >= 0
		l.start = rows[first-1].line + 1
	}
	// Marked rows may be all the data that there is.
	data := rows[first:]
	if len(data) == 0 {
		data = slices.DeleteFunc(slices.Clone(all), func(row row) bool { return row.line < l.start })
	}
	if len(data) == 0 {
		return l, nil
	}
	if err := r.chooseColumns(&l, data[0]); err != nil {
		return l, fmt.Errorf("line %d: %w", data[0].line, err)
	}
	if err := r.chooseKind(data, l.key); err != nil {
		return l, err
	}
	return l, r.skipTitles(rows[:first], l)
}

// firstData returns how many rows are titles or the header.
func (r *reader) firstData(rows []row) (int, error) {
	if header := r.namedHeader(rows); header >= 0 {
		return header + 1, nil
	}
	// A list of strings has no header: any word may be a key.
	if !slices.ContainsFunc(rows, func(row row) bool { return len(row.cells) > 1 }) {
		if err := r.chooseKind(rows, 0); err != nil {
			return 0, err
		}
		if r.Kind == Strings {
			if column(rows[0].cells, "key") == 0 || strings.HasPrefix(strings.ToLower(rows[0].cells[0]), "keyword") {
				r.note("line %d: %q is read as a key; a list of strings has no header", rows[0].line, rows[0].cells[0])
			}
			return 0, nil
		}
	}
	numeric := func(cell string) bool { return looksNumeric(cell) || r.isNumber(cell) }
	return max(0, slices.IndexFunc(rows, func(row row) bool { return slices.ContainsFunc(row.cells, numeric) })), nil
}

func (r *reader) chooseColumns(l *layout, first row) error {
	l.width = max(len(first.cells), len(l.header))
	if l.named {
		l.width = len(l.header)
	}
	l.key, l.value = column(l.header, "key"), column(l.header, "value")
	switch {
	case l.named && l.value >= 0:
	case l.named:
		other := first.cell(1 - l.key)
		if l.width == 2 && (looksNumeric(other) || r.isNumber(other)) {
			l.value = 1 - l.key
		}
	case len(first.cells) > 2:
		return fmt.Errorf("found %d fields; put one key, or a key and a value, on each line, "+
			`or name the columns "key" and "value" in a header`, len(first.cells))
	case len(first.cells) == 1 && len(l.header) != 2:
		l.key, l.value = 0, -1
		l.width = 1
	case l.value == 0:
		l.key = 1
	default:
		l.key, l.value = 0, 1
	}
	return nil
}

// chooseKind takes the keys for strings only if none is a number, and few look like one.
func (r *reader) chooseKind(rows []row, key int) error {
	if r.Kind != Either {
		return nil
	}
	r.Kind = Numbers
	numeric, hex := 0, 0
	for _, row := range rows {
		cell := row.cell(key)
		if r.isNumber(cell) {
			return nil
		}
		if looksNumeric(cell) {
			numeric++
		}
		if looksHex(cell) {
			hex++
		}
	}
	if hex == len(rows) || hex == len(rows)-1 && hex > 1 && !looksHex(rows[0].cell(key)) {
		return errors.New("the keys could be hex numbers or words: pass --hex or --strings")
	}
	if 2*numeric <= len(rows) {
		r.Kind = Strings
	}
	return nil
}

// skipTitles reports the rows above the data, or refuses one that may be data itself.
func (r *reader) skipTitles(rows []row, l layout) error {
	for i, row := range rows {
		text := strings.Join(row.cells, " ")
		isHeader := i == len(rows)-1
		notHex := func(cell string) bool { return len(cell) < 2 || !looksHex(cell) }
		switch {
		case l.named:
		case !slices.ContainsFunc(row.cells, notHex):
			return fmt.Errorf("line %d: %.40q could be a key or a header: pass --hex if every number is hex, "+
				`or --strings if the keys are text, or call the column "key"`, row.line, text)
		case isHeader && r.Kind == Strings && len(row.cells) < l.width:
			return fmt.Errorf("line %d: %.40q has no value; if it is a title, start it with \"# \"", row.line, text)
		case !isHeader && len(row.cells) == l.width && rows[i+1].line == row.line+1:
			return fmt.Errorf("line %d: %.40q could be a key or a title: pass --strings if the keys are text, "+
				`or start a title with "# "`, row.line, text)
		}
		if isHeader {
			r.note("line %d: %.60q is the header", row.line, text)
		} else {
			r.note("line %d: %.60q is skipped as a title", row.line, text)
		}
	}
	return nil
}
