package pgn

import (
	"fmt"
	"slices"
	"strconv"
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
	case r.tooLarge():
		return token{}, r.fault(errTooLarge)
	case c == '{' || c == ';':
		return token{kind: tokenComment}, nil
	case c == '[' && startsTag(r.in.text):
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
	word, size := firstWord(r.in.text)
	t := token{kind: tokenWord, text: word}
	if c < 'A' || c > 'z' {
		if _, isResult := parseResult(word); !isResult {
			t.number, t.dots, t.text = cutNumber(word)
		}
		if result, ok := parseResult(t.text); ok {
			r.in.skip(size)
			return r.result(result), nil
		}
		if r.plies == 0 && t.number == 0 && len(word) == 3 && word == r.game.Tags.Get("Result") { // a forfeit: +/- or 0-0
			r.in.skip(size)
			return r.result(chess.NoResult), nil
		}
		if t.number == 1 && t.dots <= 1 && r.startsAnotherGame(size) {
			r.open = false
			return token{}, nil
		}
	}
	r.in.skip(size)
	if r.depth == 0 && t.text != "" && (isLetter(t.text[0]) || isNullMove(t.text)) {
		r.plies++
	}
	return t, nil
}

// startsAnotherGame reports whether the move number 1, of the given size, starts a game with no tags
// after one with no result.
func (r *Reader) startsAnotherGame(size int) bool {
	after := trimBlanks(r.in.text[size:])
	if r.depth > 0 || strings.HasPrefix(after, ".") || strings.HasPrefix(after, "…") {
		return false
	}
	return r.plies > 1 && r.in.breaks > 0 || r.plies == 1 && r.in.breaks > 1 && r.game.Tags.Get("FEN") == ""
}

func (r *Reader) result(result chess.Result) token {
	if r.depth > 0 {
		if c, ok := r.in.next(); ok && (c == ')' || c == '{') {
			return token{kind: tokenResult, text: result.String()}
		}
	}
	r.marker, r.open = result, false
	return token{}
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

func (r *Reader) readMoves() (fault *Error) {
	g := r.game
	switch r.Mode {
	case TagsOnly:
		fault = r.skipMoves(0)
	case CheckOnly:
		fault = r.readLine(nil, g.Start)
	default:
		g.Moves = r.moveRoom[:0]
		fault = r.readLine(&g.Line, g.Start)
		if r.moveRoom = g.Moves; len(g.Moves) == 0 {
			g.Moves = nil
		}
		g.Moves = slices.Clone(g.Moves)
	}
	if fault != nil || r.open {
		return fault
	}
	return r.readAfterResult()
}

// readAfterResult gives a game the comments that follow its result, up to an empty line.
func (r *Reader) readAfterResult() *Error {
	for r.in.breaks <= 1 {
		c, ok := r.in.peek(1)
		if !ok {
			break
		}
		if c == '{' || c == ';' {
			if fault := r.comment(r.game.lastComments()); fault != nil {
				r.open = true
				return fault
			}
			continue
		}
		word, size := firstWord(r.in.text)
		if again, ok := parseResult(word); !ok || again != r.marker || r.in.breaks > 0 && again == chess.NoResult {
			break
		}
		r.in.skip(size)
	}
	return nil
}

// lastComments returns where a comment at the end of the line so far belongs.
func (l *Line) lastComments() *[]string {
	if l == nil {
		return nil
	}
	if len(l.Moves) == 0 {
		return &l.Comments
	}
	m := &l.Moves[len(l.Moves)-1]
	if len(m.Variations) == 0 {
		return &m.Comments
	}
	return &m.Variations[len(m.Variations)-1].Trailing
}

// cursor is a line being read. Its last move is made only when another follows, because a variation
// starts from the position before it.
type cursor struct {
	line     *Line // nil if the moves are only checked
	position chess.Position
	last     chess.Move
	behind   bool  // the last move is still to be made
	early    []NAG // ChessBase writes some glyphs, such as "better is", before a variation's first move
}

func (c *cursor) catchUp() {
	if c.behind {
		c.position.Make(c.last)
		c.behind = false
	}
}

func (c *cursor) add(m chess.Move) {
	c.last, c.behind = m, true
	if c.line != nil {
		c.line.Moves, c.early = append(c.line.Moves, Move{Move: m, NAGs: c.early}), nil
	}
}

func (c *cursor) nextNumber() int {
	if c.behind {
		return c.position.FullmoveNumber() + int(c.position.Turn())
	}
	return c.position.FullmoveNumber()
}

func (r *Reader) readLine(line *Line, start chess.Position) *Error {
	c, depth, opened := cursor{line: line, position: start}, r.depth, r.in.line
	for {
		r.readPlain(&c)
		t, fault := r.token()
		if fault != nil {
			return fault
		}
		if c.early != nil && (t.kind == tokenEnd || t.kind == tokenClose) {
			r.warn(r.in.line, "dropped the glyph $%d, which follows no move", c.early[0])
		}
		switch t.kind {
		case tokenEnd:
			if fault = r.unclosed(depth); fault != nil {
				fault.Line = opened
			}
			return fault
		case tokenClose:
			if depth == 0 {
				return r.fault(syntaxError("a closing bracket ends no variation"))
			}
			return nil
		case tokenComment:
			fault = r.comment(line.lastComments())
		case tokenResult:
			if list := line.lastComments(); list != nil {
				*list = append(*list, t.text)
			}
		case tokenOpen:
			fault = r.readVariation(&c)
		default:
			if err := r.word(&c, t); err != nil {
				fault = r.fault(err)
			}
		}
		if fault != nil {
			return fault
		}
	}
}

func (r *Reader) readVariation(c *cursor) *Error {
	switch {
	case r.Mode == MainLine:
		return r.skipMoves(r.depth)
	case r.depth > maxDepth:
		return r.fault(errTooDeep)
	case !c.behind:
		return r.fault(syntaxError("a variation must follow the move that it replaces"))
	case c.line == nil:
		return r.readLine(nil, c.position)
	}
	m := &c.line.Moves[len(c.line.Moves)-1]
	m.Variations = append(m.Variations, Line{})
	return r.readLine(&m.Variations[len(m.Variations)-1], c.position)
}

// word takes in a move number, a move or a glyph.
func (r *Reader) word(c *cursor, t token) error {
	if t.number > 0 {
		if err := r.checkNumber(c, t.number); err != nil {
			return err
		}
	}
	if t.text == "" || t.text == "," {
		return nil
	}
	move, marks := cutMove(t.text)
	switch {
	case t.text[0] == '$':
		n, err := strconv.ParseUint(t.text[1:], 10, 8)
		if err != nil {
			return syntaxError("want a glyph from $0 to $255, not %.20q", t.text)
		}
		r.addGlyphs(c, NAG(n))
		return nil
	case move == "N" || move == "TN":
		move, marks = "", t.text
	}
	nags, ok := parseGlyphs(marks)
	if !ok {
		return syntaxError("%.20q is not a move or a glyph", t.text)
	}
	if move != "" {
		if err := c.play(move); err != nil {
			side := [2]string{"White", "Black"}[c.position.Turn()]
			return fmt.Errorf("%s's move %d: %w", side, c.position.FullmoveNumber(), err)
		}
	}
	r.addGlyphs(c, nags...)
	return nil
}

func (c *cursor) play(text string) (err error) {
	c.catchUp()
	m := chess.NoMove
	if isNullMove(text) {
		_, err = c.position.Pass()
	} else {
		m, err = c.position.ParseSAN(text)
	}
	c.add(m)
	return err
}

func (r *Reader) addGlyphs(c *cursor, nags ...NAG) {
	switch {
	case len(nags) == 0 || r.Mode != Everything:
	case len(c.line.Moves) == 0:
		c.early = append(c.early, nags...)
	default:
		m := &c.line.Moves[len(c.line.Moves)-1]
		m.NAGs = append(m.NAGs, nags...)
	}
}

// checkNumber notices lost moves. Programs number set-up games from 1 or from the FEN's counter, so
// it is the steps between numbers that count.
func (r *Reader) checkNumber(c *cursor, written int) error {
	due := c.nextNumber()
	if !r.numbered {
		r.numbered, r.numberShift = true, written-due
		if r.numberShift != 0 && len(r.game.Tags) == 0 {
			return syntaxError("moves start at number %d with no FEN tag; is there a stray result above?", written)
		}
	}
	if written != due+r.numberShift && !r.misnumbered {
		r.misnumbered = true
		r.warn(r.in.line, "move %d is numbered %d; moves may be missing", due+r.numberShift, written)
	}
	return nil
}
