package magic

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/framchess/fram/internal/sys/textfile"
)

var (
	commentPattern = regexp.MustCompile(`#.*|//.*|/\*.*?\*/`)
	// A field is quoted, or runs to the next separator. Separators may have spaces around them.
	fieldPattern = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)'|([^,;:=\t]*))[ ]*([,;:\t]|=>?|$)[ ]*`)
	hexPattern   = regexp.MustCompile(`^[0-9a-fA-F]+$`)
)

// keyReader is the state of reading a file of keys.
type keyReader struct {
	hex          bool
	header       []string
	columns      int // of the first row of numbers
	firstLine    int
	key, value   int // columns; value is -1 if there is none
	keys, values []uint64
	places       map[uint64][2]int // each key's line, and its position in keys
}

// ReadKeys reads a key, or a key and its value, from each line. Numbers are decimal, or hex after
// 0x; if hex is set they are all hex. A negative number stands for its 64-bit two's complement.
// Commas, semicolons, tabs, spaces, colons and = separate; # and // start comments. Lines of words
// before the first number are a header, which may name the columns "key" and "value" among others.
func ReadKeys(r io.Reader, hex bool) (Keys, error) {
	k := keyReader{hex: hex, places: map[uint64][2]int{}}
	for lines := textfile.NewLines(r, 1<<16); ; {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = withKind(ErrMalformed, k.read(line, lines.Number()))
		}
		if err != nil {
			return Keys{}, fmt.Errorf("line %d: %w", lines.Number(), err)
		}
	}
	if len(k.keys) == 0 {
		return Keys{}, errorf(ErrMalformed, "there are no keys: each line needs a number, such as 42 or 0x2a")
	}
	return Keys{Keys: k.keys, Values: k.values}, nil
}

// fields splits a line. It drops empty fields at the end, which spreadsheets add.
func fields(line string) (all []string) {
	line = strings.Map(func(c rune) rune {
		switch {
		case c == '\u200b' || c == '\x1a':
			return -1
		case c == '\u2212':
			return '-'
		case c != '\t' && unicode.IsSpace(c):
			return ' '
		}
		return c
	}, line)
	if strings.ContainsAny(line, "#/") {
		line = commentPattern.ReplaceAllString(line, "")
	}
	line = strings.Trim(line, " \t")
	if !strings.ContainsAny(line, ",;:=\"'") { // spaces or tabs line the columns up
		return strings.Fields(line)
	}
	for line != "" {
		m := fieldPattern.FindStringSubmatch(line)
		all, line = append(all, strings.TrimSpace(m[1]+m[2]+m[3])), strings.TrimLeft(line[len(m[0]):], " \t")
	}
	for len(all) > 0 && all[len(all)-1] == "" {
		all = all[:len(all)-1]
	}
	return all
}

func (k *keyReader) read(line string, number int) error {
	row := fields(line)
	switch {
	case len(row) == 0 || strings.HasPrefix(line, "```"):
		return nil
	case k.header != nil && slices.Equal(row, k.header): // joined files repeat their header
		return nil
	case k.columns > 0:
	case !slices.ContainsFunc(row, k.numeric):
		k.header = row
		return nil
	default:
		if err := k.chooseColumns(row, number); err != nil {
			return err
		}
	}
	if len(row) <= max(k.key, k.value) {
		return errors.New("the key or its value is missing")
	}
	if len(row) > max(k.columns, len(k.header)) {
		return fmt.Errorf("found %d fields, but line %d has %d; write numbers without separators between thousands", len(row), k.firstLine, k.columns)
	}
	key, err := k.number(row[k.key])
	if err != nil {
		return err
	}
	value := uint64(len(k.keys))
	if k.value >= 0 {
		if value, err = k.number(row[k.value]); err != nil {
			return err
		}
	}
	if place, seen := k.places[key]; seen {
		if old := k.values[place[1]]; k.value >= 0 && old != value {
			return fmt.Errorf("key %s has the value %d here, but %d on line %d", row[k.key], int64(value), int64(old), place[0])
		}
		return nil
	}
	if len(k.keys) == MaxKeys {
		return fmt.Errorf("more keys than the limit of %d", MaxKeys)
	}
	k.places[key] = [2]int{number, len(k.keys)}
	k.keys, k.values = append(k.keys, key), append(k.values, value)
	return nil
}

// numeric reports whether a field seems meant as a number, so that a mistyped first key is an
// error and not a header.
func (k *keyReader) numeric(field string) bool {
	digits := strings.TrimLeft(field, "+-")
	return digits != "" && digits[0] >= '0' && digits[0] <= '9' && !strings.Contains(digits, " ") ||
		hexPattern.MatchString(digits) && (k.hex || len(digits) >= 8 || strings.ContainsAny(digits, "0123456789"))
}

func (k *keyReader) chooseColumns(row []string, number int) error {
	k.columns, k.firstLine = len(row), number
	named := func(name string) int {
		return slices.IndexFunc(k.header, func(h string) bool { return strings.TrimSuffix(strings.ToLower(h), "s") == name })
	}
	k.key, k.value = named("key"), named("value")
	switch {
	case k.key >= 0 && k.value >= 0:
	case k.key >= 0 && len(k.header) < len(row):
		return fmt.Errorf("found %d fields under a header of %d; write numbers without separators between thousands", len(row), len(k.header))
	case len(row) > 2:
		return fmt.Errorf("found %d fields; put one key, or a key and a value, on each line, or name the columns \"key\" and \"value\" in a header", len(row))
	case len(row) == 1:
		k.key, k.value = 0, -1
	case k.key == 1 || k.value == 0:
		k.key, k.value = 1, 0
	default:
		k.key, k.value = 0, 1
	}
	return nil
}

func (k *keyReader) number(field string) (uint64, error) {
	n, err := parseNumber(field, k.hex)
	if err != nil && !k.hex && hexPattern.MatchString(field) && strings.Trim(field, "0123456789") != "" {
		return 0, fmt.Errorf("%.40q looks like hex: put 0x before it, or ask for hex throughout (--hex)", field)
	}
	return n, err
}

// parseNumber reads an integer as programs and spreadsheets write it. A leading 0 is not octal.
func parseNumber(field string, hex bool) (uint64, error) {
	text := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(field), "u64"), "u32")
	text = strings.TrimRight(strings.ReplaceAll(text, "_", ""), "ul")
	text, negative := strings.CutPrefix(strings.TrimPrefix(text, "+"), "-")
	base := 10
	if rest, ok := strings.CutPrefix(text, "0x"); ok || hex {
		text, base = rest, 16
	} else if rest, ok := strings.CutPrefix(text, "0b"); ok {
		text, base = rest, 2
	} else if strings.Contains(text, "e+") {
		return 0, fmt.Errorf("%.40q has an exponent, so a spreadsheet may have rounded it; save the column as text", field)
	} else {
		text = strings.TrimSuffix(strings.TrimSuffix(text, ".00"), ".0") // but 1.000 may be a thousand
	}
	n, err := strconv.ParseUint(text, base, 64)
	switch {
	case errors.Is(err, strconv.ErrRange) || negative && n > 1<<63:
		return 0, fmt.Errorf("%.40q does not fit 64 bits", field)
	case err != nil:
		return 0, fmt.Errorf("%.40q is not a whole number", field)
	case negative:
		return -n, nil
	}
	return n, nil
}
