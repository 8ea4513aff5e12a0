package pgn

import (
	"slices"

	"github.com/framchess/fram/chess"
)

func (r *Reader) readMoves() (fault *Error) {
	switch r.Mode {
	case TagsOnly:
		fault = r.skipMoves(0)
	case CheckOnly:
		fault = r.readLine(newCursor(nil, &r.game.Start))
	default:
		fault = r.readMainLine()
	}
	if fault != nil || r.open {
		return fault
	}
	return r.readAfterResult()
}

// readMainLine gathers the moves in a slice that lasts, so that the game's own is made just once.
func (r *Reader) readMainLine() *Error {
	g := r.game
	g.Moves = r.moveRoom[:0]
	fault := r.readLine(newCursor(&g.Line, &g.Start))
	r.moveRoom = g.Moves
	switch {
	case len(g.Moves) == 0 || fault != nil:
		g.Moves = nil
	case r.measured: // too long to copy, or to keep room for
		r.moveRoom = nil
	case !r.ReuseGame:
		g.Moves = slices.Clone(g.Moves)
	}
	return fault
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

func (r *Reader) readLine(c cursor) *Error {
	depth, opened := r.depth, r.in.line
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
			fault = r.unclosed(depth)
			if fault != nil {
				fault.Line = opened
			}
			return fault
		case tokenClose:
			if depth == 0 {
				return r.fault(syntaxError("a closing bracket ends no variation"))
			}
			return nil
		case tokenComment:
			fault = r.comment(c.line.lastComments())
		case tokenResult:
			if list := c.line.lastComments(); list != nil {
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
		return r.readLine(c.variation(nil))
	}
	m := &c.line.Moves[len(c.line.Moves)-1]
	m.Variations = append(m.Variations, Line{})
	return r.readLine(c.variation(&m.Variations[len(m.Variations)-1]))
}

// word takes in a move number, a move or a glyph.
func (r *Reader) word(c *cursor, t token) error {
	if t.number > 0 {
		if err := r.checkNumber(c, t.number); err != nil {
			return err
		}
	}
	switch {
	case t.text == "" || t.text == ",":
		return nil
	case t.text[0] == '$':
		nag, err := ParseNAG(t.text)
		r.addGlyphs(c, nag)
		return err
	}
	text, err := r.translate(c, t.text)
	if err != nil {
		return c.blame(err)
	}
	move, marks := cutMove(text)
	if move == "N" || move == "TN" {
		move, marks = "", text
	}
	nags, ok := parseGlyphs(marks)
	if !ok {
		return syntaxError("%.20q is not a move or a glyph", t.text)
	}
	if move != "" {
		if err := c.play(move); err != nil {
			return c.blame(err)
		}
	}
	r.addGlyphs(c, nags...)
	return nil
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
		r.numbered = true
		r.numberShift = written - due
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
