package pgn

import (
	"errors"
	"slices"
	"strings"
)

// section is what is known of a tag section as it is read.
type section struct {
	seen      uint // by uniqueBit
	block     int  // the first tag after the last empty line
	blockLine int
	fault     *Error // the first
}

func (s *section) fail(fault *Error) {
	if s.fault == nil {
		s.fault = fault
	}
}

// readTags reads a tag section to its end, even if it is faulty, and returns the first fault.
func (r *Reader) readTags() *Error {
	var s section
	for _, tag := range r.game.Tags {
		s.seen |= uniqueBit(tag.Name)
	}
	for r.readTagOrComment(&s) {
		r.readPlainTags(&s)
	}
	return s.fault
}

// readTagOrComment reports whether the section may go on.
func (r *Reader) readTagOrComment(s *section) bool {
	c, ok := r.in.next()
	switch {
	case !ok:
		return false
	case c == '{' || c == ';':
		s.fail(r.comment(&r.game.Comments))
		return s.fault == nil && !r.endsTagsAfterComment()
	case c == ',' && r.Lenient && r.in.breaks == 0:
		r.in.skip(1)
		return true
	case c != '[':
		return false
	}
	if r.in.breaks > 1 {
		r.startBlock(s)
	}
	tag, typed, err := r.in.scanTag()
	switch {
	case r.tooLarge():
		err = r.in.tooLarge()
	case len(r.game.Tags) >= maxTags:
		err = errTooManyTags
	case typed != "":
		r.warn(r.in.line, "read %.60q as the tag %.40s", typed, tag.Name)
	}
	if errors.Is(err, ErrLimit) {
		r.skipRest = r.skipTags
		s.fault = r.fault(err)
		return false
	}
	if err != nil {
		s.fail(r.fault(err))
		return true
	}
	return r.addTag(s, tag)
}

func (r *Reader) startBlock(s *section) {
	s.block = len(r.game.Tags)
	s.blockLine = r.in.line
}

// addTag reports whether the tag belongs to the game in hand.
//
// Empty lines may stand anywhere and a game may have no moves, so only a repeated tag shows that
// another game has begun. That game then starts at the last empty line.
func (r *Reader) addTag(s *section, tag Tag) bool {
	g := r.game
	bit := uniqueBit(tag.Name)
	if s.seen&bit == 0 {
		s.seen |= bit
		g.Tags = append(g.Tags, tag)
		if bit == fenBit {
			r.fenLine = r.in.line
		} else if sameName(tag.Name, "Variant") {
			r.variantLine = r.in.line
		}
		return true
	}

	first := g.Tags.index(tag.Name)
	echo := first == len(g.Tags)-1 && g.Tags[first] == tag
	if bit == eventBit && first >= s.block && !echo { // a second Event needs no empty line
		r.startBlock(s)
	}
	if first < s.block {
		r.carried = detach(append(slices.Clone(g.Tags[s.block:]), tag))
		r.carriedLine = s.blockLine
		g.Tags = g.Tags[:s.block]
		r.open = false
		return false
	}
	if g.Tags[first].Value != tag.Value {
		s.fail(r.fault(syntaxError("two %s tags disagree", tag.Name)))
	}
	return true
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

// readPlainTags is the fast path. It takes the lines that follow while each is a plain tag that
// needs no second look.
func (r *Reader) readPlainTags(s *section) {
	if r.in.breaks > 0 {
		return
	}
	text := r.in.text[:min(len(r.in.text), chunkSize)]
	tags := r.game.Tags
	at := 0
	for len(tags) < maxTags && strings.HasPrefix(text[at:], "\n[") {
		tag, size := parsePlainTag(text[at+1:])
		bit := uniqueBit(tag.Name)
		if size == 0 || bit&(s.seen|fenBit) != 0 || sameName(tag.Name, "Variant") {
			break
		}
		s.seen |= bit
		tags = append(tags, tag)
		at += 1 + size
	}
	r.in.line += len(tags) - len(r.game.Tags)
	r.in.skip(at)
	r.game.Tags = tags
}

// parsePlainTag takes a tag with no spare space and no escapes. It returns its length, or 0.
func parsePlainTag(text string) (tag Tag, size int) {
	n := 1
	for n < len(text) && isLetter(text[n]) {
		n++
	}
	if n == 1 || !strings.HasPrefix(text[n:], ` "`) {
		return tag, 0
	}
	rest := text[n+2:]
	end := indexOfThree(rest, '"', '\\', '\n')
	if end < 0 || !strings.HasPrefix(rest[end:], `"]`) {
		return tag, 0
	}
	return Tag{text[1:n], rest[:end]}, n + end + 4
}
