package pgn

import (
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	chunkSize = 32 << 10
	lookahead = 256 // no word is longer
)

// scanner is a window on the input. It is a string, so that words cost no copy; whatever a game
// keeps must be cloned, or it would hold on to the whole window.
type scanner struct {
	source io.Reader
	err    error // why no more will come
	chunk  []byte
	text   string // read and not yet consumed
	read   int64
	line   int
	breaks int // line ends since the last token
}

func (s *scanner) offset() int64 { return s.read - int64(len(s.text)) }

// more widens the window, and reports whether it could. A wide one doubles, to keep the copying linear.
func (s *scanner) more() bool {
	var wider strings.Builder
	for s.err == nil && (wider.Len() == 0 || len(s.text) > chunkSize && wider.Len() < 2*len(s.text)) {
		var n int
		if n, s.err = s.source.Read(s.chunk); n == 0 {
			continue
		}
		if wider.Len() == 0 {
			wider.Grow(len(s.text) + n)
			wider.WriteString(s.text)
		}
		wider.Write(s.chunk[:n])
		s.read += int64(n)
	}
	if wider.Len() > 0 {
		s.text = wider.String()
	}
	return wider.Len() > 0
}

// restOfLine returns, without consuming it, the text up to the line's end or limit bytes of it.
func (s *scanner) restOfLine(limit int) string {
	for {
		part := s.text[:min(limit, len(s.text))]
		if i := strings.IndexByte(part, '\n'); i >= 0 {
			return part[:i]
		}
		if len(part) == limit || !s.more() {
			return part
		}
	}
}

// skip consumes n bytes that hold no line end.
func (s *scanner) skip(n int) { s.text, s.breaks = s.text[n:], 0 }

// skipLines consumes n bytes of any kind.
func (s *scanner) skipLines(n int) {
	s.line += strings.Count(s.text[:n], "\n")
	s.skip(n)
}

// skipLine consumes the text up to the line's end.
func (s *scanner) skipLine() {
	for line := s.restOfLine(chunkSize); line != ""; line = s.restOfLine(chunkSize) {
		s.skip(len(line))
	}
}

// isSpace includes what word processors and web pages leave behind, and DOS's end-of-file mark.
func isSpace(c rune) bool {
	return unicode.IsSpace(c) || c == 0x1a || c == '\u200b' || c == '\u200e' || c == '\u200f'
}

// peek skips white space and escaped lines, and returns the next byte, with its whole word in the
// window. It reports false at the end of the input, or once it has passed maxBreaks line ends.
func (s *scanner) peek(maxBreaks int) (byte, bool) {
	for {
		if len(s.text) < lookahead {
			if s.restOfLine(lookahead); s.text == "" {
				return 0, false
			}
		}
		switch c := s.text[0]; {
		case c == ' ':
			s.text = s.text[1:]
		case c == '\n':
			s.text = s.text[1:]
			s.line++
			if s.breaks++; s.breaks > maxBreaks {
				return 0, false
			}
		case c == '%' && s.breaks > 0:
			breaks := s.breaks
			s.skipLine()
			s.breaks = breaks - 1
		case c > ' ' && c < utf8.RuneSelf:
			return c, true
		default:
			r, size := utf8.DecodeRuneInString(s.text)
			if !isSpace(r) {
				return c, true
			}
			s.text = s.text[size:]
		}
	}
}

// next is peek with no limit on line ends.
func (s *scanner) next() (byte, bool) { return s.peek(int(^uint(0) >> 1)) }

// endsWord marks the bytes that end a word, or that may because they are not ASCII.
var endsWord = func() (t [256]bool) {
	for c := range t {
		t[c] = c <= ' ' || c >= utf8.RuneSelf || strings.IndexByte("{}();[$*,", byte(c)) >= 0
	}
	return t
}()

// firstWord returns the word that text starts with, at least one character of it, in plain spelling,
// and its length as written.
func firstWord(text string) (word string, size int) {
	text = text[:min(len(text), lookahead)]
	plain := true
	for size < len(text) {
		c := text[size]
		if !endsWord[c] || size == 0 && c < utf8.RuneSelf {
			if size++; c == '*' || c == ',' {
				break
			}
			continue
		}
		r, n := utf8.DecodeRuneInString(text[size:])
		if c < utf8.RuneSelf || size > 0 && isSpace(r) {
			break
		}
		size, plain = size+n, false
	}
	if plain {
		return text[:size], size
	}
	return plainSpelling(text[:size]), size
}

// commentEnd looks for the end of the comment that the window starts with. It returns the place of
// the closing brace; or, if that is missing, of the next game, the input's end or the size limit.
//
// A comment may quote a tag, so a line that starts with one counts as the next game only if no
// closing brace comes before another opening one.
func (s *scanner) commentEnd() (end int, closed bool) {
	nextGame := -1
	for from := 1; from <= maxGameSize; {
		i := indexCommentMark(s.text[from:])
		if i < 0 {
			if from = len(s.text); from > maxGameSize || !s.more() {
				break
			}
			continue
		}
		switch i += from; {
		case s.text[i] == '}':
			return i, true
		case s.text[i] == '{' && nextGame >= 0:
			return nextGame, false
		case s.text[i] == '\n' && nextGame < 0:
			for len(s.text) < i+lookahead && s.more() {
			}
			if startsTag(s.text[i+1:]) {
				nextGame = i
			}
		}
		from = i + 1
	}
	if nextGame >= 0 {
		return nextGame, false
	}
	return len(s.text), false
}

func indexCommentMark(text string) int {
	for i := range len(text) {
		if c := text[i]; c == '}' || c == '{' || c == '\n' {
			return i
		}
	}
	return -1
}

// skipLongComment consumes the rest of a comment that was too long to look through.
func (s *scanner) skipLongComment() {
	for s.text != "" || s.more() {
		i := strings.IndexAny(s.text, "}\n")
		if i < 0 {
			s.skip(len(s.text))
			continue
		}
		closed := s.text[i] == '}'
		if s.skipLines(i + 1); closed || startsTag(s.restOfLine(lookahead)) {
			return
		}
	}
}

// tidyComment returns a copy of text with each run of white space as one space, or as one empty line
// if it holds any. Where a line was wrapped then makes no difference.
func tidyComment(text string) string {
	text = strings.Trim(text, commentSpace)
	if !strings.ContainsAny(text, commentSpace[1:]) && !strings.Contains(text, "  ") {
		return strings.Clone(text)
	}
	var tidy strings.Builder
	tidy.Grow(len(text))
	for {
		i := strings.IndexAny(text, commentSpace)
		if i < 0 {
			tidy.WriteString(text)
			return tidy.String()
		}
		rest := strings.TrimLeft(text[i:], commentSpace)
		tidy.WriteString(text[:i])
		if strings.Count(text[i:len(text)-len(rest)], "\n") > 1 {
			tidy.WriteString("\n\n")
		} else {
			tidy.WriteByte(' ')
		}
		text = rest
	}
}

const commentSpace = " \n\t\r\v\f"
