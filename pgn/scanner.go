package pgn

import (
	"fmt"
	"io"
	"math"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

const (
	leastRead  = 4 << 10
	chunkSize  = 32 << 10
	bufferSize = 4 * chunkSize
	lookahead  = 256 // no word is longer
)

// scanner is a window on the input. It is a string, so that words cost no copy. Its memory is written
// again after recycle, so whatever outlasts the reading of one game must be cloned.
type scanner struct {
	source io.Reader
	err    error  // why no more will come
	buffer []byte // ends with the window
	text   string // read and not yet consumed
	read   int64
	line   int
	breaks int // line ends since the last token

	limit   int // the size of a game
	lenient bool
}

func (s *scanner) tooLarge() error {
	return fmt.Errorf("%w: the game is over %s", ErrLimit, formatSize(s.limit))
}

func (s *scanner) offset() int64 { return s.read - int64(len(s.text)) }

// more widens the window, and reports whether it could. The strings cut from it so far stay as they are.
func (s *scanner) more() bool {
	n := 0
	for n == 0 && s.err == nil {
		if cap(s.buffer)-len(s.buffer) < leastRead {
			s.grow()
		}
		end := len(s.buffer)
		n, s.err = s.source.Read(s.buffer[end:min(end+chunkSize, cap(s.buffer))])
		s.buffer = s.buffer[:end+n]
	}
	s.read += int64(n)
	s.showLast(len(s.text) + n)
	return n > 0
}

// grow moves the window to a new buffer. A short input never needs a large one, and a wide window
// doubles, to keep the copying linear.
func (s *scanner) grow() {
	usual := int(min(2*s.read+2*leastRead, bufferSize))
	s.buffer = append(make([]byte, 0, max(usual, 2*len(s.text)+leastRead)), s.text...)
}

func (s *scanner) showLast(size int) {
	s.text = unsafe.String(unsafe.SliceData(s.buffer[len(s.buffer)-size:]), size)
}

// recycle moves a short window to the start of the buffer. Reading on in the same memory keeps it in
// the cache. No string cut from the window may be in use.
func (s *scanner) recycle() {
	switch {
	case len(s.text) > chunkSize/2 || len(s.buffer) < chunkSize:
		return
	case cap(s.buffer) > bufferSize: // a long game has grown it
		s.buffer = nil
	}
	s.buffer = append(s.buffer[:0], s.text...)
	s.showLast(len(s.text))
}

// fill widens the window to at least the given size, if the input has that much.
func (s *scanner) fill(size int) {
	for len(s.text) < size {
		if !s.more() {
			return
		}
	}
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
func (s *scanner) skip(n int) {
	s.text = s.text[n:]
	s.breaks = 0
}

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
			s.restOfLine(lookahead)
			if s.text == "" {
				return 0, false
			}
		}
		switch c := s.text[0]; {
		case c == ' ':
			s.text = s.text[1:]
		case c == '\n':
			s.text = s.text[1:]
			s.line++
			s.breaks++
			if s.breaks > maxBreaks {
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
func (s *scanner) next() (byte, bool) { return s.peek(math.MaxInt) }

// endsGame reports whether only comments stand between a place in the window and the next game, or
// the end of the input.
func (s *scanner) endsGame(at int) bool {
	const reach = 4096
	s.fill(at + reach)
	text := s.text[at:min(len(s.text), at+reach)]
	for {
		rest := strings.TrimLeftFunc(text, isSpace)
		closer := "}"
		switch {
		case rest == "" || rest[0] == '[':
			return true
		case rest[0] == ';':
			closer = "\n"
		case rest[0] != '{':
			return strings.HasPrefix(rest, "1.") && strings.Count(text[:len(text)-len(rest)], "\n") > 1
		}
		_, text, _ = strings.Cut(rest, closer)
	}
}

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
			size++
			if c == '*' || c == ',' {
				break
			}
			continue
		}
		r, n := utf8.DecodeRuneInString(text[size:])
		if c < utf8.RuneSelf || size > 0 && isSpace(r) {
			break
		}
		size += n
		plain = false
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
	for from := 1; from <= s.limit; {
		i := indexOfThree(s.text[from:], '}', '{', '\n')
		if i < 0 {
			from = len(s.text)
			if from > s.limit || !s.more() {
				break
			}
			continue
		}
		i += from
		switch {
		case s.text[i] == '}':
			return i, true
		case s.text[i] == '{' && nextGame >= 0:
			return nextGame, false
		case s.text[i] == '\n' && nextGame < 0 && s.startsTag(i+1):
			nextGame = i
		}
		from = i + 1
	}
	if nextGame >= 0 {
		return nextGame, false
	}
	return len(s.text), false
}

const lowBits, highBits = 0x0101010101010101, 0x8080808080808080

// load returns the first eight bytes of text, the first one lowest.
func load(text string) uint64 {
	_ = text[7]
	return uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
}

// indexOfThree returns the place of the first of three ASCII characters, or -1. It tests eight bytes
// at once, which on short text beats both a plain loop and a call for each character.
func indexOfThree(text string, a, b, c byte) int {
	i := 0
	for ; i+8 <= len(text); i += 8 {
		word := load(text[i:])
		// Taking 1 from a byte that has become 0 sets its top bit.
		found := (word ^ uint64(a)*lowBits) - lowBits
		found |= (word ^ uint64(b)*lowBits) - lowBits
		found |= (word ^ uint64(c)*lowBits) - lowBits
		found &= highBits &^ word
		if found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for ; i < len(text); i++ {
		if text[i] == a || text[i] == b || text[i] == c {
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
		s.skipLines(i + 1)
		if closed || s.startsTag(0) {
			return
		}
	}
}
