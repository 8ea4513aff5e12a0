package pgn

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

func isNameByte(c byte) bool {
	return isLetter(c) || isDigit(c) || c == '_' || c == '-' || c == '+' || c == '#' || c == '=' || c == ':' || c == '.'
}

// cutName splits text after the tag name that it starts with.
func cutName(text string) (name, rest string) {
	n := 0
	for n < len(text) && isNameByte(text[n]) {
		n++
	}
	return text[:n], text[n:]
}

// trimBlanks drops the white space that text starts with, up to the line's end.
func trimBlanks(text string) string { return strings.TrimLeft(text, " \t\u00a0") }

// trimGap drops what may stand between the parts of a tag.
func trimGap(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t' || text[0] == '\n' || strings.HasPrefix(text, "\u00a0")) {
		_, size := utf8.DecodeRuneInString(text)
		text = text[size:]
	}
	return text
}

// cutTagStart splits `[Name "rest` and reports whether the value opens with a typographic quote.
func cutTagStart(text string) (name, rest string, curly, ok bool) {
	if text == "" || text[0] != '[' {
		return "", "", false, false
	}
	name, rest = cutName(trimGap(text[1:]))
	rest = trimGap(rest)
	quote, size := utf8.DecodeRuneInString(rest)
	curly = quote != '"' && strings.ContainsRune("“”„«", quote)
	return name, rest[size:], curly, name != "" && (quote == '"' || curly)
}

var unescape = strings.NewReplacer(`\"`, `"`, `\\`, `\`)

// parseTag reads the tag pair that text starts with, and returns its length, or 0 if it is malformed.
// Many programs escape neither quotes nor backslashes, so a value ends only at a quote that stands
// before the closing bracket, and even at an escaped one if no other does.
func parseTag(text string) (tag Tag, size int) {
	name, rest, curly, ok := cutTagStart(text)
	if !ok {
		return tag, 0
	}
	end, escaped := 0, false
	for i, c := range rest {
		if c == '\n' {
			break
		}
		if c == '"' || curly && strings.ContainsRune("“”»", c) {
			after := trimGap(rest[i+utf8.RuneLen(c):])
			if strings.HasPrefix(after, "]") && (!escaped || size == 0) {
				end = i
				size = len(text) - len(after) + 1
				if !escaped {
					break
				}
			}
		}
		escaped = c == '\\' && !escaped
	}
	if size == 0 {
		return tag, 0
	}
	return Tag{name, unescape.Replace(rest[:end])}, size
}

const (
	looseQuotes   = "\"'`“”„«»‘’"
	maxLooseWords = 4 // in a name
)

// parseLooseTag reads a line as a tag that someone typed: the name may have several words, and the
// quotes or the closing bracket may be missing. It is sure only if the value is quoted or the name is
// a standard one, because a heading in brackets looks much the same.
func parseLooseTag(line string) (tag Tag, sure, ok bool) {
	body, ok := strings.CutPrefix(line, "[")
	body = strings.TrimRight(body, " \t\u00a0,;")
	body = strings.TrimSpace(strings.TrimSuffix(body, "]"))
	first, _ := utf8.DecodeRuneInString(body)
	if !ok || !unicode.IsLetter(first) {
		return tag, false, false
	}
	name, value, quoted := cutLooseName(body)
	if strings.ContainsAny(name, "[]{}") || strings.Contains(value, "] [") || strings.Contains(value, "][") {
		return tag, false, false
	}
	if quoted {
		_, size := utf8.DecodeRuneInString(value)
		value = value[size:]
		if last, size := utf8.DecodeLastRuneInString(value); strings.ContainsRune(looseQuotes, last) {
			value = value[:len(value)-size]
		}
	}
	if strings.Contains(value, `"]`) { // moves or another tag follow, and would be lost in the value
		return tag, false, false
	}
	tag = Tag{standardName(name), unescape.Replace(value)}
	return tag, quoted || uniqueBit(tag.Name) != 0 && value != "", tag.Name != ""
}

// cutLooseName splits a tag before its opening quote, or else after its first word.
func cutLooseName(body string) (name, value string, quoted bool) {
	if i := strings.IndexAny(body, looseQuotes); i > 0 {
		name = body[:i]
		// An apostrophe in a word, as in [White O'Kelly], opens nothing.
		opens := body[i] == '"' || strings.ContainsAny(name[i-1:], " \t:=")
		if opens && len(strings.Fields(name)) <= maxLooseWords {
			return name, body[i:], true
		}
	}
	i := strings.IndexAny(body, " \t:=")
	if i < 0 {
		return body, "", false
	}
	return body[:i], strings.TrimLeft(body[i:], " \t:="), false
}

// standardName joins the words of a name, and leaves only the characters that the standard allows.
func standardName(name string) string {
	var joined []byte
	for word := range strings.FieldsSeq(strings.TrimRight(name, " \t:=")) {
		for i, c := range word {
			switch {
			case c >= utf8.RuneSelf || !isLetter(byte(c)) && !isDigit(byte(c)):
				c = '_'
			case i == 0:
				c = unicode.ToUpper(c)
			}
			joined = append(joined, byte(c))
		}
	}
	return string(joined)
}

func isStandardName(name string) bool {
	for i := range len(name) {
		if c := name[i]; !isLetter(c) && !isDigit(c) && c != '_' {
			return false
		}
	}
	return true
}

// startsTag reports whether a tag starts at the given place of the window.
func (s *scanner) startsTag(at int) bool {
	for {
		text := s.text[at:min(len(s.text), at+lookahead)]
		if text != "" && text[0] != '[' {
			return false
		}
		if _, _, _, ok := cutTagStart(text); ok {
			return true
		}
		if len(text) == lookahead || !s.more() {
			line, _, _ := strings.Cut(text, "\n")
			_, sure, ok := parseLooseTag(line)
			return s.lenient && sure && ok
		}
	}
}

// scanTag reads the tag pair at the start of the window, or skips a line that is not one. If the tag
// had to be mended, typed is how it was written.
func (s *scanner) scanTag() (tag Tag, typed string, err error) {
	for limit := 4096; ; limit *= 4 {
		line := s.restOfLine(limit)
		tag, size := parsePlainTag(line)
		if size > 0 {
			s.skip(size)
			return tag, "", nil
		}
		tag, size = parseTag(line)
		switch {
		case size > 0:
			s.skip(size)
			return s.mendName(tag, line[:size])
		case len(line) < limit:
			return s.scanBrokenTag(line)
		case limit >= s.limit:
			return Tag{}, "", s.tooLarge()
		}
	}
}

func (s *scanner) mendName(tag Tag, text string) (mended Tag, typed string, err error) {
	if !s.lenient || isStandardName(tag.Name) {
		return tag, "", nil
	}
	if name := standardName(tag.Name); name != "" {
		return Tag{name, tag.Value}, text, nil
	}
	return tag, "", nil
}

// scanBrokenTag takes over when the line holds no whole tag.
func (s *scanner) scanBrokenTag(line string) (tag Tag, typed string, err error) {
	s.fill(len(line) + 4096)
	text := s.text[:min(len(s.text), len(line)+4096)]
	tag, size := parseTag(text) // the standard lets a tag run over several lines
	if size > 0 {
		s.skipLines(size)
		return s.mendName(tag, text[:size])
	}
	if s.lenient {
		size = wrappedTagSize(text, len(line))
		if tag, _, ok := parseLooseTag(strings.ReplaceAll(text[:size], "\n", " ")); ok {
			s.skipLines(size)
			return tag, text[:size], nil
		}
	}
	s.skip(len(line))
	return Tag{}, "", syntaxError(`want a tag such as [White "Tal, Mikhail"], not %.60q`, line)
}

// wrappedTagSize takes in the second line if a mail program has broken the tag's value there.
func wrappedTagSize(text string, firstLine int) int {
	second, _, _ := strings.Cut(strings.TrimPrefix(text[firstLine:], "\n"), "\n")
	closes := strings.HasSuffix(strings.TrimSpace(second), `"]`) && strings.Count(second, `"`) == 1
	if strings.Count(text[:firstLine], `"`) == 1 && closes && second[0] != '[' {
		return firstLine + 1 + len(second)
	}
	return firstLine
}
