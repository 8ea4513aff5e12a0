package keyfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// MaxLength is the most bytes in a string key.
const MaxLength = 4096

// CheckString reports why a string cannot be a key, if it cannot.
func CheckString(key string) error {
	switch {
	case key == "":
		return errors.New("a key is empty")
	case len(key) > MaxLength:
		return fmt.Errorf("key %.40q has %d bytes; the limit is %d", key, len(key), MaxLength)
	case !utf8.ValidString(key):
		return fmt.Errorf("key %.40q is not UTF-8", key)
	}
	return nil
}

// Lower folds the case of ASCII letters alone, as programming languages and protocols do.
func Lower(s string) string {
	text := []byte(s)
	for i, c := range text {
		if 'A' <= c && c <= 'Z' {
			text[i] = c + 'a' - 'A'
		}
	}
	return string(text)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// looksNumeric reports whether a cell seems meant as a number, so that a mistyped first key is an
// error and not a header.
func looksNumeric(cell string) bool {
	digits := strings.TrimLeft(cell, "+-\u2212'")
	return digits != "" && isDigit(digits[0]) && !strings.Contains(digits, " ")
}

// looksHex reports whether a cell is hex without its 0x.
func looksHex(cell string) bool {
	return cell != "" && strings.Trim(cell, "0123456789abcdefABCDEF") == ""
}

func (r *reader) isNumber(cell string) bool {
	_, err := r.number(cell)
	return err == nil
}

// number reads a cell, and on failure says what might mend it.
func (r *reader) number(cell string) (uint64, error) {
	text := strings.ReplaceAll(cell, "\u2212", "-")
	text = strings.Trim(text, "'\u200b")
	n, err := ParseNumber(text, r.Hex)
	switch {
	case err == nil:
		return n, nil
	case !r.Hex && looksHex(text) && strings.Trim(text, "0123456789") != "":
		return 0, fmt.Errorf("%.40q looks like hex: put 0x before it, or ask for hex throughout (--hex)", cell)
	case text != "" && isDigit(text[0]) && strings.ContainsAny(text, ",.' \u00a0\u202f"):
		return 0, fmt.Errorf("%w; write it without decimals, and without separators between thousands", err)
	}
	return 0, err
}

// ParseNumber reads an integer as programs and spreadsheets write it. A leading 0 is not octal.
func ParseNumber(field string, hex bool) (uint64, error) {
	text := strings.ReplaceAll(strings.ToLower(field), "_", "")
	text = strings.TrimSuffix(text, "u64")
	text = strings.TrimSuffix(text, "u32")
	text = strings.TrimRight(text, "ul")
	text, negative := strings.CutPrefix(strings.TrimPrefix(text, "+"), "-")
	base := 10
	switch {
	case hex || strings.HasPrefix(text, "0x"):
		text = strings.TrimPrefix(text, "0x")
		base = 16
	case strings.HasPrefix(text, "0b"):
		text = text[2:]
		base = 2
	case strings.Contains(text, "e+"):
		return 0, fmt.Errorf("%.40q has an exponent, so a spreadsheet may have rounded it; save the column as text", field)
	default:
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
