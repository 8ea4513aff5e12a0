package pgn

import (
	"strings"

	"github.com/framchess/fram/chess"
)

// plainMargin is more than a move number and a move take, with the space around them.
const plainMargin = 24

// readPlain is the fast path. It takes the run of correct move numbers and legal moves in standard
// SAN that the window starts with, and leaves anything else, however valid, to the general code.
func (r *Reader) readPlain(c *cursor) {
	if r.forfeit != "" || r.Language > english || r.fitting != nil {
		return
	}
	text := r.in.text[:min(len(r.in.text), chunkSize)] // the general code checks the game's size
	at, end := 0, 0                                    // end follows the last token
	for at+plainMargin < len(text) {
		size := 0
		switch first := text[at]; {
		case first == ' ' || first == '\n':
			at++
			continue
		case first-'1' <= 8:
			size = plainNumber(text[at:], c.nextNumber()+r.numberShift, r.numbered)
		case first == '{':
			size = r.plainComment(c, text[at:])
		case first == 'O':
			size = r.plainCastling(c, text[at:])
		case first >= 'A':
			size = r.plainMove(c, text[at:])
		}
		if size == 0 {
			break
		}
		end = at + size
		at = end + int(letters[text[end]].gap)
	}
	if end > 0 {
		r.in.skipLines(end)
	}
}

// plainMove plays the move that text starts with and returns its length, or returns 0.
func (r *Reader) plainMove(c *cursor, text string) int {
	san, size := parsePlainSAN(text)
	if size == 0 {
		return 0
	}
	c.catchUpBoard()
	m := c.board.resolve(san)
	if m == chess.NoMove {
		return 0
	}
	r.used |= 1 << (san.piece & 7)
	r.addPlain(c, m)
	return size
}

// plainCastling is plainMove for O-O and O-O-O.
func (r *Reader) plainCastling(c *cursor, text string) int {
	size, file := len("O-O"), chess.G1.File()
	if strings.HasPrefix(text, "O-O-O") {
		size, file = len("O-O-O"), chess.C1.File()
	}
	if !strings.HasPrefix(text, "O-O") || text[size] != ' ' && text[size] != '\n' {
		return 0
	}
	c.catchUpBoard()
	m := c.board.castle(file)
	if m == chess.NoMove {
		return 0
	}
	r.addPlain(c, m)
	return size
}

func (r *Reader) addPlain(c *cursor, m chess.Move) {
	c.add(m)
	if r.depth == 0 {
		r.plies++
	}
}

// plainNumber returns the length of the move number that is due, with its dots, or 0. A 1 may start
// another game, and the first number of a game sets what is due.
func plainNumber(text string, due int, numbered bool) (size int) {
	number := 0
	for ; size < 6 && isDigit(text[size]); size++ {
		number = 10*number + int(text[size]-'0')
	}
	if number != due || number == 1 || !numbered || text[size] != '.' {
		return 0
	}
	for size < 12 && text[size] == '.' {
		size++
	}
	return size
}

// plainComment takes in the comment that text starts with and returns its length, or returns 0. It
// leaves one with a quote in it, which may have run on into the next game's tags.
func (r *Reader) plainComment(c *cursor, text string) int {
	end := 1 + indexOfThree(text[1:len(text)-1], '}', '{', '"')
	if text[end] != '}' {
		return 0
	}
	if r.Mode == Everything {
		r.addComment(c.line.lastComments(), text[1:end])
	}
	return end + 1
}

// mayMatter marks the bytes without which a word neither ends a game nor opens or closes anything.
var mayMatter = func() (t [256]bool) {
	for c := range t {
		t[c] = c < ' ' || c > '~' || strings.IndexByte("{;()[*-/:", byte(c)) >= 0
	}
	return t
}()

// skipPlain is the fast path for moves that are not checked. It stays on one line, and leaves a
// game's first moves to be counted.
func (r *Reader) skipPlain() {
	if r.plies < 2 || r.in.breaks > 0 || r.forfeit != "" {
		return
	}
	text, end := r.in.text, 0
	for end < len(text) && !mayMatter[text[end]] {
		end++
	}
	r.in.skip(strings.LastIndexByte(text[:end], ' ') + 1)
}
