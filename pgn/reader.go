package pgn

import (
	"fmt"
	"io"
	"iter"
	"slices"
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
// may take up to 16 MiB, have 1,000 tags and nest variations 1,000 deep. The fields may be changed
// between games.
type Reader struct {
	Mode Mode

	// Warn, if not nil, hears of oddities that do not stop a game from being read: text between games
	// that was skipped, castling rights that were dropped, results or move numbers that disagree.
	Warn func(*Error)

	// Lenient also takes what needs a guess, and tells Warn of each: tags as people type them, FENs
	// that stop short, and the piece letters of other languages where the moves allow one meaning.
	Lenient bool

	// Language, if set, says whose piece letters the moves have. English ones that it lacks still work.
	Language Language

	// KeepDiagrams returns the games for which [Game.IsDiagram] holds. Their Start is the zero Position.
	KeepDiagrams bool

	// MaxBytes, if positive, is the most text that a game may take, in place of 16 MiB.
	MaxBytes int

	// ReuseGame saves allocation: a game is then valid only until the next Read, unless it is cloned.
	// Its strings last, but each holds on to a few kilobytes of others.
	ReuseGame bool

	in     scanner
	err    error // ends all reading
	number int

	carried     Tags // of the next game, met while reading one that has no moves
	carriedLine int

	progress

	// These are reused from game to game.
	gameRoom    *Game
	tagRoom     Tags
	moveRoom    []Move
	commentRoom []string
	textRoom    strings.Builder
}

// progress is what a Reader knows of the game in hand.
type progress struct {
	game                            *Game
	begin                           int64
	firstLine, fenLine, variantLine int

	open     bool   // its end is still to come
	skipRest func() // if not nil, skips what is left of a huge comment or tag section
	measured bool   // it is long, and has been found to fit

	depth, plies int // plies counts the main line
	marker       chess.Result
	forfeit      string // a Result tag that is no standard result, and may also end the moves
	afterNumber  bool   // the last token was a move number

	numberShift           int // the written move numbers less the true ones
	numbered, misnumbered bool

	guess
}

// NewReader returns a Reader of r.
func NewReader(r io.Reader) *Reader {
	return &Reader{in: scanner{source: textfile.NewReader(r), line: 1, breaks: 1}}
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

// Resume says that the input is the rest of a text, of which so many games and lines came before.
// Places and errors count on from there. Call it before the first Read.
func (r *Reader) Resume(games, lines int) {
	r.number = games
	r.in.line = 1 + lines
}

// Read returns the next game, or io.EOF after the last. After an error of type [*Error] the next call
// reads the following game. Any other error is final.
func (r *Reader) Read() (*Game, error) {
	if r.err != nil {
		return nil, r.err
	}
	r.in.lenient = r.Lenient
	r.in.limit = maxGameSize
	if r.MaxBytes > 0 {
		r.in.limit = r.MaxBytes
	}
	r.skipBrokenGame()
	r.in.recycle()
	r.err = r.findGame()
	if r.err != nil {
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

func (r *Reader) size() int64 { return r.in.offset() - r.begin }

func (r *Reader) tooLarge() bool { return r.size() > int64(r.in.limit) }

func (r *Reader) newGame() *Game {
	if !r.ReuseGame {
		return &Game{Tags: r.carried}
	}
	if r.gameRoom == nil {
		r.gameRoom = new(Game)
	}
	*r.gameRoom = Game{Tags: r.carried}
	r.commentRoom = r.commentRoom[:0]
	return r.gameRoom
}

// stray is the text that stands before a game.
type stray struct {
	start string // its first line, or the first that is not a comment
	line  int    // where that stands
	lines int    // how many are not comments
}

// findGame moves to the start of a game. Comments on the way become its first ones.
func (r *Reader) findGame() error {
	r.number++
	r.progress = progress{game: r.newGame(), begin: r.in.offset(), firstLine: r.carriedLine, open: true}
	if r.carried != nil {
		r.carried = nil
		return nil
	}
	var skipped stray
	for !r.tooLarge() {
		c, ok := r.in.next()
		if !ok {
			return r.endOfInput(skipped)
		}
		line, number := r.in.restOfLine(lookahead), r.in.line
		isComment := c == '{' || c == ';'
		if r.in.startsTag(0) || !isComment && looksLikeMoves(line) {
			if skipped.lines > 0 {
				r.warn(skipped.line, "skipped %d line(s) of text before the game, from %.60q", skipped.lines, skipped.start)
			}
			r.firstLine = number
			return nil
		}
		if skipped.line == 0 || skipped.lines == 0 && !isComment {
			skipped = stray{start: strings.Clone(line), line: number}
		}
		if !isComment {
			skipped.lines++
			r.in.skip(len(r.in.restOfLine(r.in.limit + 1)))
		} else if r.comment(&r.game.Comments) != nil {
			skipped.lines += max(1, r.in.line-number)
		}
	}
	return fmt.Errorf("line %d: %w: over %s of text holds no game", skipped.line, ErrLimit, formatSize(r.in.limit))
}

func (r *Reader) endOfInput(skipped stray) error {
	r.number--
	switch {
	case r.in.err != io.EOF:
		return r.inputError()
	case skipped.line == 0:
	case r.number == 0:
		err := syntaxError("there is no game, only text that starts %.60q", skipped.start)
		return fmt.Errorf("line %d: %w", skipped.line, err)
	default:
		r.warn(skipped.line, "skipped the text after the last game, from %.60q", skipped.start)
	}
	return io.EOF
}

func (r *Reader) readGame() *Error {
	if fault := r.readHeader(); fault != nil {
		return fault
	}
	tag := r.game.Tags.Get("Result")
	result, standard := parseResultTag(tag)
	if !standard && strings.ContainsAny(plainSpelling(tag), "-/:") {
		r.forfeit = strings.TrimSpace(tag)
	}
	if fault := r.readBody(); fault != nil {
		return fault
	}
	if result == chess.NoResult {
		result = r.marker
	} else if r.marker != chess.NoResult && r.marker != result {
		r.warn(r.firstLine, "the moves end in %v, but the Result tag says %v and is believed", r.marker, result)
	}
	r.game.Result = result
	if r.fitting != nil && r.fitting[0] != english {
		r.warn(r.firstLine, "read the piece letters as %v", r.fitting[0])
	}
	return nil
}

func (r *Reader) readHeader() *Error {
	g := r.game
	if g.Tags == nil && r.in.text[0] != '[' {
		return nil
	}
	g.Tags = append(r.tagRoom[:0], g.Tags...)
	fault := r.readTags()
	r.tagRoom = g.Tags
	if !r.ReuseGame {
		g.Tags = detach(g.Tags)
		return fault
	}
	for i, tag := range g.Tags {
		g.Tags[i] = Tag{r.keep(tag.Name), r.keep(tag.Value)}
	}
	return fault
}

// keep is a cheaper strings.Clone, whose copies share their allocations.
func (r *Reader) keep(text string) string {
	if r.textRoom.Cap()-r.textRoom.Len() < len(text) {
		r.textRoom.Reset()
		r.textRoom.Grow(max(len(text), 8<<10))
	}
	start := r.textRoom.Len()
	r.textRoom.WriteString(text)
	return r.textRoom.String()[start:]
}

func (r *Reader) readBody() *Error {
	if r.Mode != TagsOnly {
		if fault := r.setUp(); fault != nil {
			return r.readDiagram(fault)
		}
	}
	if !r.open {
		return nil
	}
	return r.readMoves()
}

// skipBrokenGame is put off until the next Read, so that a huge game is refused at once.
func (r *Reader) skipBrokenGame() {
	r.measured = true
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
		text = r.in.restOfLine(r.in.limit + 1)
		r.in.skip(len(text))
		if len(text) > r.in.limit {
			r.skipRest = r.in.skipLine
		}
	} else {
		end, closed := r.in.commentEnd()
		if !closed {
			return r.unclosedComment(end)
		}
		text = r.in.text[:end]
		r.in.skipLines(end + 1)
	}
	if r.tooLarge() {
		return r.fault(r.in.tooLarge())
	}
	if list != nil && r.Mode == Everything {
		r.addComment(list, text[1:])
	}
	return nil
}

func (r *Reader) unclosedComment(size int) *Error {
	fault := r.fault(syntaxError("a comment has no closing }"))
	if size > r.in.limit {
		fault.Err = r.in.tooLarge()
		r.skipRest = r.in.skipLongComment
	}
	r.in.skipLines(size)
	return fault
}

func (r *Reader) addComment(list *[]string, text string) {
	text = tidyComment(text)
	switch {
	case !r.ReuseGame:
		*list = append(*list, strings.Clone(text))
	case *list != nil:
		*list = append(*list, r.keep(text))
	default:
		r.commentRoom = append(r.commentRoom, r.keep(text))
		*list = slices.Clip(r.commentRoom[len(r.commentRoom)-1:])
	}
}
