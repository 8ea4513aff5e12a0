package pgn

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

// roster is the standard's seven tags, in their order, with the values that mean unknown.
var roster = [...]Tag{
	{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}, {"White", "?"}, {"Black", "?"}, {"Result", "*"},
}

func isNameByte(c byte) bool {
	return isLetter(c) || isDigit(c) || c == '_' || c == '-' || c == '+' || c == '#' || c == '=' || c == ':' || c == '.'
}

// cutTagStart splits `[Name "rest` and reports whether the value opens with a typographic quote.
func cutTagStart(text string) (name, rest string, curly, ok bool) {
	if text == "" || text[0] != '[' {
		return "", "", false, false
	}
	text = trimBlanks(text[1:])
	n := 0
	for n < len(text) && isNameByte(text[n]) {
		n++
	}
	name, rest = text[:n], trimBlanks(text[n:])
	quote, size := utf8.DecodeRuneInString(rest)
	curly = strings.ContainsRune("“”„«", quote)
	return name, rest[size:], curly, n > 0 && (quote == '"' || curly)
}

func trimBlanks(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t' || strings.HasPrefix(text, "\u00a0")) {
		_, size := utf8.DecodeRuneInString(text)
		text = text[size:]
	}
	return text
}

func startsTag(text string) bool {
	_, _, _, ok := cutTagStart(text)
	return ok
}

var unescape = strings.NewReplacer(`\"`, `"`, `\\`, `\`)

// parseTag reads the tag pair that line starts with, and returns its length, or 0 if it is malformed.
// Many programs escape neither quotes nor backslashes, so a value ends only at a quote that stands
// before the closing bracket, and even at an escaped one if no other does.
func parseTag(line string) (tag Tag, size int) {
	if tag, size = parsePlainTag(line); size > 0 {
		return tag, size
	}
	name, rest, curly, ok := cutTagStart(line)
	if !ok {
		return tag, 0
	}
	end, escaped := 0, false
	for i, c := range rest {
		if c == '"' || curly && strings.ContainsRune("“”»", c) {
			after := trimBlanks(rest[i+utf8.RuneLen(c):])
			if strings.HasPrefix(after, "]") && (!escaped || size == 0) {
				if end, size = i, len(line)-len(after)+1; !escaped {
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

// parsePlainTag is the fast path, for a tag with no spare space and no escapes.
func parsePlainTag(line string) (tag Tag, size int) {
	n := 1
	for n < len(line) && isLetter(line[n]) {
		n++
	}
	if n == 1 || !strings.HasPrefix(line[n:], ` "`) {
		return tag, 0
	}
	rest := line[n+2:]
	end := strings.IndexByte(rest, '"')
	if end < 0 || !strings.HasPrefix(rest[end:], `"]`) || strings.IndexByte(rest[:end], '\\') >= 0 {
		return tag, 0
	}
	return Tag{line[1:n], rest[:end]}, n + end + 4
}

// detach returns a copy of tags that does not point into the scanner's window.
func detach(tags Tags) Tags {
	size := 0
	for _, tag := range tags {
		size += len(tag.Name) + len(tag.Value)
	}
	var all strings.Builder
	all.Grow(size)
	own := slices.Clone(tags)
	for i, tag := range tags {
		at := all.Len()
		all.WriteString(tag.Name)
		all.WriteString(tag.Value)
		text := all.String()[at:]
		own[i] = Tag{text[:len(tag.Name)], text[len(tag.Name):]}
	}
	return own
}

// scanTag reads the tag pair at the start of the window, or skips a line that is not one.
func (s *scanner) scanTag() (Tag, error) {
	for limit := 4096; ; limit *= 4 {
		line := s.restOfLine(limit)
		if tag, size := parseTag(line); size > 0 {
			s.skip(size)
			return tag, nil
		}
		if len(line) < limit {
			s.skip(len(line))
			return Tag{}, syntaxError(`want a tag such as [White "Tal, Mikhail"] on one line, not %.60q`, line)
		}
		if limit >= maxGameSize {
			return Tag{}, errTooLarge
		}
	}
}

// uniqueBit has a bit of its own for each tag that a game can have only once, and is 0 for the rest.
func uniqueBit(name string) uint {
	if name == "" || len(name) > len("Result") {
		return 0
	}
	for i := range roster {
		if name[0]&^0x20 == roster[i].Name[0] && sameName(name, roster[i].Name) {
			return 1 << i
		}
	}
	if sameName(name, "FEN") {
		return 1 << len(roster)
	}
	return 0
}

// readTags reads a tag section to its end, even if it is faulty, and returns the first fault.
//
// Empty lines may stand anywhere and a game may have no moves, so only a repeated tag shows that
// another game has begun. That game then starts at the last empty line.
func (r *Reader) readTags() (fault *Error) {
	g := r.game
	var seen uint
	for _, tag := range g.Tags {
		seen |= uniqueBit(tag.Name)
	}
	block, blockLine := 0, 0 // the first tag after the last empty line
	for {
		c, ok := r.in.next()
		if ok && (c == '{' || c == ';') {
			fault = cmp.Or(fault, r.comment(&g.Comments))
			if fault != nil || r.endsTagsAfterComment() {
				return fault
			}
			continue
		}
		if !ok || c != '[' {
			return fault
		}
		if r.in.breaks > 1 {
			block, blockLine = len(g.Tags), r.in.line
		}
		tag, err := r.in.scanTag()
		if r.tooLarge() {
			err = errTooLarge
		} else if len(g.Tags) >= maxTags {
			err = errTooManyTags
		}
		if errors.Is(err, ErrLimit) {
			r.skipRest = r.skipTags
			return r.fault(err)
		}
		bit := uniqueBit(tag.Name)
		if seen&bit != 0 {
			first := g.Tags.index(tag.Name)
			if bit == 1 && first >= block && (len(g.Tags) > first+1 || g.Tags[first] != tag) { // a second Event needs no empty line
				block, blockLine = len(g.Tags), r.in.line
			}
			if first < block {
				r.carried, r.carriedLine = append(slices.Clone(g.Tags[block:]), tag), blockLine
				g.Tags, r.open = g.Tags[:block], false
				return fault
			}
			if g.Tags[first].Value == tag.Value {
				continue
			}
			err = cmp.Or(err, syntaxError("two %s tags disagree", tag.Name))
		}
		if err != nil {
			fault = cmp.Or(fault, r.fault(err))
		} else {
			g.Tags, seen = append(g.Tags, tag), seen|bit
		}
		if sameName(tag.Name, "FEN") {
			r.fenLine = r.in.line
		} else if sameName(tag.Name, "Variant") {
			r.variantLine = r.in.line
		}
	}
}

// skipTags passes what is left of a tag section that is over a limit.
func (r *Reader) skipTags() {
	for {
		r.in.skipLine()
		if c, ok := r.in.next(); !ok || c != '[' || strings.HasPrefix(r.in.text, "[Event ") {
			return
		}
	}
}

// endsTagsAfterComment tells a comment among the tags from one that is all of a game's move text.
func (r *Reader) endsTagsAfterComment() bool {
	c, ok := r.in.next()
	return !ok || c != '[' || r.in.breaks > 1 && strings.HasPrefix(r.in.text, "[Event ")
}
