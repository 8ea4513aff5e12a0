package pgn

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/framchess/fram/chess"
)

const lineWidth = 79

// Write writes g in export format, with an empty line after it: the standard's seven tags first and
// then the rest in their order, standard SAN, and lines of under 80 bytes where the words allow.
// If a move is illegal or a tag's name is malformed, it writes nothing and says so.
func Write(w io.Writer, g *Game) error {
	text, err := g.format()
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

// String returns what [Write] writes, or a description of its error.
func (g *Game) String() string {
	text, err := g.format()
	if err != nil {
		return "invalid game: " + err.Error()
	}
	return string(text)
}

func (g *Game) format() ([]byte, error) {
	start, err := g.start()
	if err != nil {
		return nil, err
	}
	w := writer{text: make([]byte, 0, 1024+8*len(g.Moves))}
	for _, tag := range g.exportTags(start) {
		if err := w.tag(tag); err != nil {
			return nil, err
		}
	}
	w.newLine()
	if err := w.line(&g.Line, start, 0); err != nil {
		return nil, err
	}
	w.comments(g.Trailing)
	w.word(g.Result.String())
	return append(w.text, "\n\n"...), nil
}

func (g *Game) exportTags(start chess.Position) Tags {
	tags := append(make(Tags, 0, len(roster)+len(g.Tags)+3), roster[:]...)
	for i := range roster {
		if j := g.Tags.index(tags[i].Name); j >= 0 {
			tags[i].Value = g.Tags[j].Value
		}
	}
	if _, standard := parseResultTag(tags.Get("Result")); standard { // a forfeit's "+/-" stays
		tags.Set("Result", g.Result.String())
	}
	for i, tag := range g.Tags {
		if uniqueBit(tag.Name) == 0 {
			tags = append(tags, tag)
		} else if sameName(tag.Name, "FEN") && g.Tags.index("FEN") == i {
			tags = append(tags, Tag{"FEN", tag.Value})
		}
	}
	if chess960, err := tags.isChess960(); start.IsChess960() && !chess960 {
		tags.Set("Variant", "Chess960")
	} else if chess960 != start.IsChess960() || err != nil {
		tags.Delete("Variant")
	}
	told, dropped, err := tags.start()
	if err != nil || told != start || len(dropped) > 0 && !slices.Contains(dropped, errNoFEN) {
		tags.Set("SetUp", "1")
		tags.Set("FEN", start.FEN())
	} else if tags.Get("FEN") != "" {
		tags.Set("SetUp", "1")
	}
	return tags
}

// writer fills lines of move text.
type writer struct {
	text      []byte
	lineStart int
	opening   bool // a bracket waits for the variation's first word
	scratch   []byte
}

var escape = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", " ", "\r", " ")

func (w *writer) tag(tag Tag) error {
	if name, _, _, _ := cutTagStart("[" + tag.Name); name != tag.Name || name == "" {
		return syntaxError("%.40q is not a tag name", tag.Name)
	}
	w.text = append(append(append(w.text, '['), tag.Name...), ` "`...)
	w.text = append(append(w.text, escape.Replace(tag.Value)...), "\"]\n"...)
	return nil
}

func (w *writer) newLine() {
	w.text = append(w.text, '\n')
	w.lineStart = len(w.text)
}

// space starts a word of the given size, on this line if it fits.
func (w *writer) space(size int) {
	if w.opening {
		size++
	}
	if used := len(w.text) - w.lineStart; used > 0 && used+1+size > lineWidth {
		w.newLine()
	} else if used > 0 {
		w.text = append(w.text, ' ')
	}
	if w.opening {
		w.text, w.opening = append(w.text, '('), false
	}
}

func (w *writer) word(word string) {
	w.space(len(word))
	w.text = append(w.text, word...)
}

func (w *writer) line(line *Line, p chess.Position, depth int) error {
	if depth > maxDepth {
		return errTooDeep
	}
	w.comments(line.Comments)
	numbered := true
	for i := range line.Moves {
		m := &line.Moves[i]
		next, err := p.Play(m.Move)
		if m.Move == chess.NoMove {
			next, err = p.Pass()
		}
		if err != nil {
			return fmt.Errorf("move %d: %w", p.FullmoveNumber(), err)
		}
		w.move(&p, m, numbered)
		w.comments(m.Comments)
		for j := range m.Variations {
			if err := w.variation(&m.Variations[j], p, depth+1); err != nil {
				return err
			}
		}
		p, numbered = next, len(m.Comments)+len(m.Variations) > 0
	}
	return nil
}

func (w *writer) move(p *chess.Position, m *Move, numbered bool) {
	text := w.scratch[:0]
	if p.Turn() == chess.White || numbered {
		text = append(strconv.AppendInt(text, int64(p.FullmoveNumber()), 10), [2]string{". ", "... "}[p.Turn()]...)
	}
	move := m.Move
	if move != chess.NoMove && !p.IsLegal(move) { // castling, spelt the other way
		resolved, _ := p.ParseUCI(move.String())
		move = cmp.Or(resolved, move)
	}
	w.scratch = p.AppendSAN(text, move)
	w.space(len(w.scratch))
	w.text = append(w.text, w.scratch...)
	for _, nag := range m.NAGs {
		w.word("$" + strconv.Itoa(int(nag)))
	}
}

func (w *writer) variation(line *Line, p chess.Position, depth int) error {
	w.opening = true
	if err := w.line(line, p, depth); err != nil {
		return err
	}
	if w.opening {
		w.space(1)
	} else if len(w.text)-w.lineStart >= lineWidth {
		w.newLine()
	}
	w.text = append(w.text, ')')
	w.comments(line.Trailing)
	return nil
}

func (w *writer) comments(comments []string) {
	for _, comment := range comments {
		comment = tidyComment(comment)
		if strings.Contains(comment, "}") { // only a comment that runs to the line's end can hold a brace
			w.word("; " + strings.ReplaceAll(comment, "\n\n", " "))
			w.newLine()
			continue
		}
		for text := "{" + comment + "}"; text != ""; {
			var word string
			word, text = cutCommentWord(text)
			w.word(word)
			if text != "" && text[0] == '\n' {
				w.newLine()
				w.newLine()
				if text = text[2:]; text[0] == '[' || text[0] == '%' {
					w.text = append(w.text, ' ')
					w.lineStart++
				}
			}
		}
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
