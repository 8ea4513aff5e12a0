package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/textfile"
)

// Mode says how much of each game a Reader keeps. The less, the faster.
type Mode uint8

// The modes.
const (
	Everything Mode = iota
	MainLine        // tags, result and the main line's bare moves; variations are not checked
	CheckOnly       // tags, result and Start; every move and variation is checked
	TagsOnly        // tags and result; neither moves nor set-up are checked, so any variant passes
)

// Reader reads games from a stream. The text may be UTF-8, UTF-16, Latin-1 or Windows-1252. A game
// may take up to 16 MiB, have 1,000 tags and nest variations 1,000 deep.
type Reader struct {
	// Mode may be changed between games.
	Mode Mode

	// Warn, if not nil, hears of oddities that do not stop a game from being read: text between games
	// that was skipped, castling rights that were dropped, results or move numbers that disagree.
	Warn func(*Error)

	in     scanner
	err    error // ends all reading
	number int

	carried     Tags // of the next game, met while reading one that has no moves
	carriedLine int

	progress

	tagRoom  Tags // reused from game to game
	moveRoom []Move
}

// progress is what a Reader knows of the game in hand.
type progress struct {
	game                            *Game
	begin                           int64
	firstLine, fenLine, variantLine int
	open                            bool   // its end is still to come
	skipRest                        func() // if not nil, skips what is left of a huge comment or tag section
	depth, plies                    int    // plies counts the main line
	marker                          chess.Result
	numberShift                     int // the written move numbers less the true ones
	numbered, misnumbered           bool
}

// NewReader returns a Reader of r.
func NewReader(r io.Reader) *Reader {
	return &Reader{in: scanner{source: textfile.NewReader(r), chunk: make([]byte, chunkSize), line: 1, breaks: 1}}
}

// Parse reads text that holds exactly one game.
func Parse(text string) (*Game, error) {
	r := NewReader(strings.NewReader(text))
	g, err := r.Read()
	if err == io.EOF {
		return nil, syntaxError("there is no game")
	} else if err != nil {
		return nil, err
	}
	if _, err := r.Read(); err != io.EOF {
		return nil, &Error{2, r.firstLine, syntaxError("there is more than one game")}
	}
	return g, nil
}

// Place returns the number of the game that Read last returned or refused, and the line on which it
// starts, both from 1.
func (r *Reader) Place() (game, line int) { return r.number, r.firstLine }

// Read returns the next game, or io.EOF after the last. After an error of type [*Error] the next call
// reads the following game. Any other error is final.
func (r *Reader) Read() (*Game, error) {
	if r.err != nil {
		return nil, r.err
	}
	r.skipBrokenGame()
	if r.err = r.findGame(); r.err != nil {
		return nil, r.err
	}
	fault := r.readGame()
	if r.in.text == "" && r.in.err != nil && r.in.err != io.EOF && (r.open || fault != nil) {
		r.err = r.inputError() // the game was cut off, however whole it looks
		return nil, r.err
	}
	if fault != nil {
		return nil, fault
	}
	r.open = false
	return r.game, nil
}

// All yields each game, or the error that Read gives in its place. It ends after a final error.
func (r *Reader) All() iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		for {
			g, err := r.Read()
			if err == io.EOF || !yield(g, err) || r.err != nil {
				return
			}
		}
	}
}

func (r *Reader) inputError() error { return fmt.Errorf("line %d: %w", r.in.line, r.in.err) }

func (r *Reader) fault(err error) *Error { return &Error{r.number, r.in.line, err} }

func (r *Reader) warn(line int, format string, args ...any) {
	if r.Warn != nil {
		r.Warn(&Error{r.number, line, fmt.Errorf(format, args...)})
	}
}

func (r *Reader) tooLarge() bool { return r.in.offset()-r.begin > maxGameSize }

// findGame moves to the start of a game. Comments on the way become its first ones.
func (r *Reader) findGame() error {
	r.number++
	r.progress = progress{game: &Game{Tags: r.carried}, begin: r.in.offset(), firstLine: r.carriedLine, open: true}
	if r.carried != nil {
		r.carried = nil
		return nil
	}
	stray, strayLine, strayLines := "", 0, 0
	for !r.tooLarge() {
		c, ok := r.in.next()
		if !ok {
			return r.endOfInput(stray, strayLine)
		}
		line, number := r.in.restOfLine(lookahead), r.in.line
		if startsTag(line) || c != '{' && c != ';' && looksLikeMoves(line) {
			if strayLines > 0 {
				r.warn(strayLine, "skipped %d line(s) of text before the game, from %.60q", strayLines, stray)
			}
			r.firstLine = number
			return nil
		}
		if strayLine == 0 || strayLines == 0 && c != '{' && c != ';' {
			stray, strayLine = strings.Clone(line), number
		}
		if c != '{' && c != ';' {
			strayLines++
			r.in.skip(len(r.in.restOfLine(maxGameSize + 1)))
		} else if r.comment(&r.game.Comments) != nil {
			strayLines += max(1, r.in.line-number)
		}
	}
	return fmt.Errorf("line %d: %w: over %d MiB of text holds no game", strayLine, ErrLimit, maxGameSize>>20)
}

func (r *Reader) endOfInput(stray string, line int) error {
	r.number--
	switch {
	case r.in.err != io.EOF:
		return r.inputError()
	case line == 0:
	case r.number == 0:
		return fmt.Errorf("line %d: %w", line, syntaxError("there is no game, only text that starts %.60q", stray))
	default:
		r.warn(line, "skipped the text after the last game, from %.60q", stray)
	}
	return io.EOF
}

func (r *Reader) readGame() *Error {
	g := r.game
	if g.Tags != nil || r.in.text[0] == '[' {
		g.Tags = append(r.tagRoom[:0], g.Tags...)
		fault := r.readTags()
		if r.tagRoom, g.Tags = g.Tags, detach(g.Tags); fault != nil {
			return fault
		}
	}
	if r.Mode != TagsOnly {
		if fault := r.setUp(); fault != nil {
			return fault
		}
	}
	if r.open {
		if fault := r.readMoves(); fault != nil {
			return fault
		}
	}
	g.Result, _ = parseResultTag(g.Tags.Get("Result"))
	if g.Result == chess.NoResult {
		g.Result = r.marker
	} else if r.marker != chess.NoResult && r.marker != g.Result {
		r.warn(r.firstLine, "the moves end in %v, but the Result tag says %v and is believed", r.marker, g.Result)
	}
	return nil
}

func (r *Reader) setUp() *Error {
	start, dropped, err := r.game.Tags.start()
	line := cmp.Or(r.fenLine, r.firstLine)
	if errors.Is(err, ErrVariant) {
		line = cmp.Or(r.variantLine, r.firstLine)
	}
	if err != nil {
		return &Error{r.number, line, err}
	}
	for _, reason := range dropped {
		r.warn(line, "set-up: %w", reason)
	}
	r.game.Start = start
	return nil
}

// skipBrokenGame is put off until the next Read, so that a huge game is refused at once.
func (r *Reader) skipBrokenGame() {
	for r.open {
		if r.skipRest != nil {
			r.skipRest()
			r.skipRest = nil
		}
		r.begin = r.in.offset()
		if r.skipMoves(0) == nil {
			return
		}
	}
}

// comment reads a comment of either kind, and adds it to list unless that is nil or the mode drops it.
func (r *Reader) comment(list *[]string) *Error {
	var text string
	if r.in.text[0] == ';' {
		text = r.in.restOfLine(maxGameSize + 1)
		r.in.skip(len(text))
		if len(text) > maxGameSize {
			r.skipRest = r.in.skipLine
		}
	} else {
		end, closed := r.in.commentEnd()
		if !closed {
			fault := r.fault(syntaxError("a comment has no closing }"))
			if end > maxGameSize {
				fault.Err, r.skipRest = errTooLarge, r.in.skipLongComment
			}
			r.in.skipLines(end)
			return fault
		}
		text = r.in.text[:end]
		r.in.skipLines(end + 1)
	}
	if r.tooLarge() {
		return r.fault(errTooLarge)
	}
	if list != nil && r.Mode == Everything {
		*list = append(*list, tidyComment(text[1:]))
	}
	return nil
}
