package keyfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A gperf file has declarations, keywords and functions, parted by lines of %%. The first and the
// last may be left out.

const markHint = `if %% is a key, write "%%"`

func isSectionMark(line string) bool { return strings.TrimRight(line, " \t") == "%%" }

// keywordLines returns where the keywords start and end.
func keywordLines(lines []string) (start, end int) {
	first := slices.IndexFunc(lines, isSectionMark)
	if first < 0 {
		return 0, len(lines)
	}
	if second := slices.IndexFunc(lines[first+1:], isSectionMark); second >= 0 {
		return first + 1, first + 1 + second
	}
	// One mark ends the declarations, unless what it ends does not look like any.
	before := strings.TrimSpace(strings.Join(lines[:first], "\n"))
	declares := func(line string) bool { return strings.HasPrefix(line, "%") || strings.HasPrefix(line, "struct ") }
	if before == "" || slices.ContainsFunc(lines[:first], declares) {
		return first + 1, len(lines)
	}
	return 0, first
}

type keyword struct {
	line        int
	text, value string
}

func (r *reader) readGperf(lines []string) error {
	r.Kind = Strings
	start, end := keywordLines(lines)
	delimiters := ","
	for _, line := range lines[:start] {
		if chosen, ok := strings.CutPrefix(line, "%delimiters="); ok {
			delimiters = strings.TrimSpace(chosen)
		}
		if strings.ReplaceAll(strings.TrimSpace(line), "_", "-") == "%ignore-case" {
			r.IgnoreCase = true
		}
	}
	var keywords []keyword
	var comments []int
	for i := start; i < end; i++ {
		if strings.TrimSpace(lines[i]) == "" {
			continue
		}
		if strings.HasPrefix(lines[i], "#") {
			comments = append(comments, i+1)
			continue
		}
		text, rest, err := splitKeyword(lines[i], delimiters)
		if err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
		if lines[i][0] != '"' && text != strings.TrimSpace(text) {
			r.note("line %d: the spaces are part of the keyword %.40q, as they are for gperf", i+1, text)
		}
		keywords = append(keywords, keyword{i + 1, text, cInteger(rest)})
	}
	if len(keywords) == 0 && !r.Gperf {
		return errors.New("a line of %% makes this gperf's format, and there are no keywords; " + markHint)
	}
	// The other fields are C, which only a compiler can evaluate unless they are plain numbers.
	numbered := slices.ContainsFunc(keywords, func(k keyword) bool { return k.value == "" })
	values := "each with the number after it"
	if numbered {
		values = "numbered from 0"
	}
	r.note("lines %d to %d are gperf's keywords, %s", start+1, end, values)
	r.noteLines(comments, "skipped as a comment; a keyword that starts with # needs quotes")
	switch { // the file may be a plain list, of operators or of printf's formats
	case r.Gperf:
	case start > 1:
		r.note("line %d: all up to here is taken for gperf's declarations; %s", start, markHint)
	case end < len(lines):
		r.note("line %d: all from here on is skipped as gperf's code; %s", end+1, markHint)
	}
	for _, k := range keywords {
		if numbered {
			k.value = ""
		}
		if err := r.add(k.line, k.text, k.value); err != nil {
			return fmt.Errorf("line %d: %w", k.line, err)
		}
	}
	return nil
}

// cInteger returns a literal of C in hex, or "" for any other text. In C a leading 0 is octal.
func cInteger(text string) string {
	text = strings.TrimRight(strings.TrimSpace(text), "uUlL")
	if n, err := strconv.ParseUint(text, 0, 64); err == nil {
		return fmt.Sprintf("%#x", n)
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return fmt.Sprintf("%#x", uint64(n))
	}
	return ""
}

var (
	cString = regexp.MustCompile(`^"((?:[^"\\]|\\.)*)"`)
	cEscape = regexp.MustCompile(`\\(?:[0-7]{1,3}|x[0-9a-fA-F]+|.)`)
)

// splitKeyword returns a line's keyword, which is bare or a string of C, and the fields after it.
func splitKeyword(line, delimiters string) (text, rest string, err error) {
	if !strings.HasPrefix(line, `"`) {
		if i := strings.IndexAny(line, delimiters); i >= 0 {
			return line[:i], line[i+1:], nil
		}
		return line, "", nil
	}
	match := cString.FindStringSubmatch(line)
	if match == nil {
		return "", "", errors.New("the string has no closing quote")
	}
	rest = strings.TrimSpace(line[len(match[0]):])
	if rest != "" && strings.IndexAny(rest, delimiters) != 0 {
		return "", "", fmt.Errorf("%.40q follows the string with no delimiter", rest)
	}
	text = cEscape.ReplaceAllStringFunc(match[1], func(escape string) string {
		c, ok := unescape(escape[1:])
		if !ok {
			err = fmt.Errorf("%.20q is not an escape for one byte", escape)
		}
		return string([]byte{c})
	})
	return text, rest[min(1, len(rest)):], err
}

// unescape returns the byte that a backslash and the text stand for.
func unescape(text string) (c byte, ok bool) {
	if i := strings.Index(`abfnrtv\'"?`, text); i >= 0 {
		return "\a\b\f\n\r\t\v\\'\"?"[i], true
	}
	base := 8
	if text[0] == 'x' {
		text = text[1:]
		base = 16
	}
	n, err := strconv.ParseUint(text, base, 8)
	return byte(n), err == nil
}
