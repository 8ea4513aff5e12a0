package pgn

import (
	"io"
	"strings"

	"github.com/framchess/fram/chess"
)

type tokenKind uint8

const (
	tokenEnd     tokenKind = iota // of the game
	tokenComment                  // not yet consumed
	tokenOpen
	tokenClose
	tokenWord
	tokenResult // inside a variation, where it cites the end of another game
)

type token struct {
	kind         tokenKind
	number, dots int // the move number that a word starts with
	text         string
}

// token reads on in the move text. It alone decides where a game ends, so all modes agree on that.
func (r *Reader) token() (token, *Error) {
	c, ok := r.in.next()
	switch {
	case !ok:
		return token{}, nil
	case r.tooLarge() || r.willBeTooLarge():
		return token{}, r.fault(r.in.tooLarge())
	case c == '{' || c == ';':
		return token{kind: tokenComment}, nil
	case c == '[' && r.in.startsTag(0):
		r.open = false
		return token{}, nil
	case c == '(':
		r.in.skip(1)
		r.depth++
		return token{kind: tokenOpen}, nil
	case c == ')':
		r.in.skip(1)
		r.depth = max(0, r.depth-1)
		return token{kind: tokenClose}, nil
	}
	return r.wordToken(c), nil
}

func (r *Reader) wordToken(first byte) token {
	word, size := firstWord(r.in.text)
	t := token{kind: tokenWord, text: word}
	if first < 'A' || first > 'z' {
		if n := r.forfeitSize(word, size); n > 0 {
			result, _ := parseResult(word)
			r.in.skip(n)
			return r.result(result)
		}
		if _, isResult := parseResult(word); !isResult {
			t.number, t.dots, t.text = cutNumber(word)
		}
		if result, ok := parseResult(t.text); ok {
			r.in.skip(size)
			return r.result(result)
		}
		if t.number == 1 && t.dots <= 1 && r.startsAnotherGame(size) {
			r.open = false
			return token{}
		}
	}
	r.in.skip(size)
	r.afterNumber = t.text == ""
	if r.depth == 0 && t.text != "" && (isLetter(t.text[0]) || isNullMove(t.text)) {
		r.plies++
	}
	return t
}

// forfeitSize returns the length of a result such as +/- or 0-0 at the start of the window, or 0.
// Those are also a glyph and a move, so they count only as the last word, and as the Result tag has them.
func (r *Reader) forfeitSize(word string, size int) int {
	switch {
	case r.forfeit == "" || r.depth > 0 || r.afterNumber:
		return 0
	case len(r.forfeit) > size && strings.HasPrefix(r.in.text, r.forfeit): // several words, as in "1-0 ff"
		size = len(r.forfeit)
	case word != strings.ReplaceAll(plainSpelling(r.forfeit), " ", ""):
		return 0
	}
	if r.plies == 0 {
		return size
	}
	if !r.in.endsGame(size) {
		return 0
	}
	if word == "0-0" {
		r.warn(r.in.line, "read the last 0-0 as a double forfeit, as the Result tag says, and not as castling")
	}
	return size
}

// startsAnotherGame reports whether the move number 1, of the given size, starts a game with no tags
// after one with no result.
func (r *Reader) startsAnotherGame(size int) bool {
	if r.depth > 0 || r.plies == 0 {
		return false
	}
	if after := trimBlanks(r.in.text[size:]); strings.HasPrefix(after, ".") || strings.HasPrefix(after, "…") {
		return false
	}
	return r.plies > 1 && r.in.breaks > 0 || r.in.breaks > 1 && r.game.Tags.Get("FEN") == ""
}

func (r *Reader) result(result chess.Result) token {
	if r.depth > 0 {
		if c, ok := r.in.next(); ok && (c == ')' || c == '{') {
			return token{kind: tokenResult, text: result.String()}
		}
	}
	r.marker = result
	r.open = false
	return token{}
}

// longGame is the size from which a game is measured before any more of it is kept.
const longGame = 256 << 10

// willBeTooLarge looks ahead for the end of a long game. Moves take twenty times the memory of their
// text, which a game that is going to be refused must not cost.
func (r *Reader) willBeTooLarge() bool {
	if r.measured || r.size() < longGame || r.Mode == CheckOnly || r.Mode == TagsOnly {
		return false
	}
	r.measured = true
	for {
		scout := *r
		scout.Warn = nil
		scout.in.err = io.EOF
		_ = scout.skipMoves(0) // any other fault is met again in its place
		switch {
		case scout.tooLarge():
			return true
		case !scout.open && len(scout.in.text) > lookahead, r.in.err != nil:
			return false
		}
		r.in.fill(2*len(r.in.text) + longGame)
	}
}

// skipMoves reads, without checking the moves, until variations are nested less deep than depth or
// the game ends.
func (r *Reader) skipMoves(depth int) *Error {
	for r.depth >= depth {
		r.skipPlain()
		t, fault := r.token()
		if t.kind == tokenComment {
			fault = r.comment(nil)
		}
		if fault != nil {
			return fault
		}
		if t.kind == tokenEnd {
			return r.unclosed(depth)
		}
	}
	return nil
}

func (r *Reader) unclosed(depth int) *Error {
	if depth == 0 {
		return nil
	}
	return r.fault(syntaxError("a variation has no closing bracket"))
}
