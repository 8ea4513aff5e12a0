package pgn

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/framchess/fram/chess"
)

const lineWidth = 79

// Writer writes games in export format: the standard's seven tags first and then the rest in their
// order, standard SAN, and an empty line after each game. Its fields may be changed between games.
type Writer struct {
	// Width is the most bytes on a line of moves, where the words allow. 0 means 79, and a negative
	// Width never breaks a line.
	Width int

	// Symbols writes a move's verdict as people do, "e4!?", in place of the standard's "e4 $5".
	Symbols bool

	OmitComments   bool
	OmitCommands   bool // keeps the words of comments, without clocks, evaluations and arrows
	OmitNAGs       bool
	OmitVariations bool
	OmitTags       bool // but for the standard's seven and those that give the starting position

	out       io.Writer
	text      []byte
	lineStart int
	opening   bool // a bracket waits for the variation's first word
	scratch   []byte
}

// NewWriter returns a Writer to w. Each game takes one call of w's Write, and nothing is held back.
func NewWriter(w io.Writer) *Writer { return &Writer{out: w} }

// Write writes g. If a move is illegal or a tag's name is malformed, it writes nothing and says so.
func (w *Writer) Write(g *Game) error {
	if err := w.format(g); err != nil {
		return err
	}
	_, err := w.out.Write(w.text)
	return err
}

// Append adds to text what Write would write. The zero Writer can do this.
func (w *Writer) Append(text []byte, g *Game) ([]byte, error) {
	if err := w.format(g); err != nil {
		return text, err
	}
	return append(text, w.text...), nil
}

// Write writes g as a new [Writer] does.
func Write(w io.Writer, g *Game) error { return NewWriter(w).Write(g) }

// String returns what [Write] writes, or a description of its error.
func (g *Game) String() string {
	var w Writer
	if err := w.format(g); err != nil {
		return "invalid game: " + err.Error()
	}
	return string(w.text)
}

func (w *Writer) format(g *Game) error {
	start, err := g.start()
	if err != nil && !g.IsDiagram() {
		return err
	}
	if w.text == nil {
		w.text = make([]byte, 0, 1024+8*len(g.Moves))
	}
	w.text = w.text[:0]
	w.opening = false
	for _, tag := range g.exportTags(start, w.OmitTags) {
		if err := w.tag(tag); err != nil {
			return err
		}
	}
	w.newLine()
	if err := w.line(&g.Line, start, 0); err != nil {
		return err
	}
	w.comments(g.Trailing)
	w.word(g.Result.String())
	w.text = append(w.text, "\n\n"...)
	return nil
}

var escape = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", " ", "\r", " ")

func (w *Writer) tag(tag Tag) error {
	if name, rest := cutName(tag.Name); name == "" || rest != "" {
		return syntaxError("%.40q is not a tag name", tag.Name)
	}
	w.text = append(w.text, "["+tag.Name+` "`...)
	w.text = append(w.text, escape.Replace(tag.Value)...)
	w.text = append(w.text, "\"]\n"...)
	return nil
}

func (w *Writer) width() int {
	switch {
	case w.Width < 0:
		return math.MaxInt
	case w.Width == 0:
		return lineWidth
	}
	return w.Width
}

func (w *Writer) newLine() {
	w.text = append(w.text, '\n')
	w.lineStart = len(w.text)
}

// space starts a word of the given size, on this line if it fits.
func (w *Writer) space(size int) {
	if w.opening {
		size++
	}
	if used := len(w.text) - w.lineStart; used > 0 && used+1+size > w.width() {
		w.newLine()
	} else if used > 0 {
		w.text = append(w.text, ' ')
	}
	if w.opening {
		w.text = append(w.text, '(')
		w.opening = false
	}
}

func (w *Writer) word(word string) {
	w.space(len(word))
	w.text = append(w.text, word...)
}

func (w *Writer) line(line *Line, p chess.Position, depth int) error {
	if depth > maxDepth {
		return errTooDeep
	}
	w.comments(line.Comments)
	numbered := true
	for i := range line.Moves {
		m := &line.Moves[i]
		move, err := legalize(&p, m.Move)
		if err != nil {
			return fmt.Errorf("move %d: %w", p.FullmoveNumber(), err)
		}
		w.move(&p, move, m.NAGs, numbered)
		end := len(w.text)
		w.comments(m.Comments)
		for j := 0; j < len(m.Variations) && !w.OmitVariations; j++ {
			if err := w.variation(&m.Variations[j], p, depth+1); err != nil {
				return err
			}
		}
		numbered = len(w.text) > end // Black's move is numbered only after a break
		p.Make(move)
	}
	return nil
}

func (w *Writer) move(p *chess.Position, m chess.Move, nags []NAG, numbered bool) {
	if w.OmitNAGs {
		nags = nil
	}
	text := w.scratch[:0]
	if p.Turn() == chess.White || numbered {
		text = strconv.AppendInt(text, int64(p.FullmoveNumber()), 10)
		text = append(text, [2]string{". ", "... "}[p.Turn()]...)
	}
	text = p.AppendSAN(text, m)
	if w.Symbols && len(nags) > 0 && nags[0] >= Good && nags[0] <= Dubious {
		text = append(text, nags[0].String()...)
		nags = nags[1:]
	}
	w.space(len(text))
	w.text = append(w.text, text...)
	w.scratch = text
	for _, nag := range nags {
		w.word("$" + strconv.Itoa(int(nag)))
	}
}

func (w *Writer) variation(line *Line, p chess.Position, depth int) error {
	w.opening = true
	if err := w.line(line, p, depth); err != nil {
		return err
	}
	if w.opening {
		w.space(1)
	} else if len(w.text)-w.lineStart >= w.width() {
		w.newLine()
	}
	w.text = append(w.text, ')')
	w.comments(line.Trailing)
	return nil
}

func (w *Writer) comments(comments []string) {
	if w.OmitComments {
		return
	}
	for _, comment := range comments {
		if !w.OmitCommands {
			w.comment(tidyComment(comment))
		} else if words := (Comments{comment}).Text(); words != "" {
			w.comment(words)
		}
	}
}

func (w *Writer) comment(comment string) {
	if strings.Contains(comment, "}") { // only a comment that runs to the line's end can hold a brace
		w.word("; " + strings.ReplaceAll(comment, "\n\n", " "))
		w.newLine()
		return
	}
	for text := "{" + comment + "}"; text != ""; {
		var word string
		word, text = cutCommentWord(text)
		w.word(word)
		if paragraph, found := strings.CutPrefix(text, "\n\n"); found {
			w.startParagraph(paragraph)
			text = paragraph
		}
	}
}

func (w *Writer) startParagraph(text string) {
	w.newLine()
	w.newLine()
	if text[0] == '[' || text[0] == '%' { // it must not look like a tag or an escaped line
		w.text = append(w.text, ' ')
		w.lineStart++
	}
}

// cutCommentWord cuts at the first place where a line may end. That is not inside a command, nor
// before what would look like a tag or an escaped line.
func cutCommentWord(text string) (word, rest string) {
	inCommand := false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\n':
			return text[:i], text[i:]
		case c == '[' || c == ']':
			inCommand = strings.HasPrefix(text[i:], "[%")
		case c == ' ' && text[i+1] != '%' && (text[i+1] != '[' || text[i+2] == '%') && (!inCommand || i > lineWidth/2):
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}
