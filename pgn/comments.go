package pgn

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/framchess/fram/chess"
)

// Comments are the comments at one place in a game. Its methods read and write the commands that
// programs embed in them, such as [%clk 0:03:00]. A [Move] has the same methods for its own.
type Comments []string

// span is where a command lies: "[%" starts at start, its value at value, and "]" stands at end.
type span struct{ comment, start, value, end int }

func (c Comments) find(name string) (span, bool) {
	opening := "[%" + name + " "
	for i, text := range c {
		start := strings.Index(text, opening)
		if start < 0 {
			continue
		}
		value := start + len(opening)
		if n := strings.IndexByte(text[value:], ']'); n >= 0 {
			return span{i, start, value, value + n}, true
		}
	}
	return span{}, false
}

// Command returns the value of a command: "Gd4,Re5" for the name "csl" and the comment
// {[%csl Gd4,Re5]}. It returns "" if there is none.
func (c Comments) Command(name string) string {
	at, found := c.find(name)
	if !found {
		return ""
	}
	return strings.TrimSpace(c[at.comment][at.value:at.end])
}

// SetCommand adds or replaces a command, or removes it if value is "". A value cannot hold "]", so
// that becomes ")".
func (c *Comments) SetCommand(name, value string) {
	list := *c
	value = strings.ReplaceAll(value, "]", ")")
	command := "[%" + name + " " + value + "]"
	switch at, found := list.find(name); {
	case value == "":
		c.remove(name)
	case found:
		text := list[at.comment]
		list[at.comment] = text[:at.value] + value + text[at.end:]
	case len(list) > 0 && strings.HasPrefix(list[0], "[%") && strings.HasSuffix(list[0], "]"):
		list[0] = command + " " + list[0]
	default:
		*c = append(Comments{command}, list...)
	}
}

func (c *Comments) remove(name string) {
	for at, found := c.find(name); found; at, found = c.find(name) {
		text := (*c)[at.comment]
		(*c)[at.comment] = tidyComment(text[:at.start] + text[at.end+1:])
		if (*c)[at.comment] == "" {
			*c = slices.Delete(*c, at.comment, at.comment+1)
		}
	}
}

// Text returns the words of the comments, without their commands.
func (c Comments) Text() string {
	var prose strings.Builder
	for _, text := range c {
		for {
			before, command, _ := strings.Cut(text, "[%")
			_, after, closed := strings.Cut(command, "]")
			if !closed {
				break
			}
			prose.WriteString(before + " ")
			text = after
		}
		prose.WriteString(text + " ")
	}
	return tidyComment(prose.String())
}

// Clock returns the mover's time left after the move, from a command such as [%clk 1:29:58.5].
func (c Comments) Clock() (time.Duration, bool) { return parseTime(c.Command("clk")) }

// SetClock adds or replaces the %clk command, to the millisecond. A negative time is written as zero.
func (c *Comments) SetClock(left time.Duration) { c.SetCommand("clk", formatTime(left)) }

// Elapsed returns the time that the move took, from a command such as [%emt 0:00:12].
func (c Comments) Elapsed() (time.Duration, bool) { return parseTime(c.Command("emt")) }

// SetElapsed adds or replaces the %emt command.
func (c *Comments) SetElapsed(spent time.Duration) { c.SetCommand("emt", formatTime(spent)) }

func parseTime(text string) (time.Duration, bool) {
	parts := strings.Split(text, ":")
	if len(parts) > 3 {
		return 0, false
	}
	seconds := 0.0
	for _, part := range parts {
		n, err := strconv.ParseFloat(part, 64)
		if err != nil || !isDigit(part[0]) || n > 1e6 {
			return 0, false
		}
		seconds = 60*seconds + n
	}
	return time.Duration(math.Round(seconds*1000)) * time.Millisecond, true
}

func formatTime(d time.Duration) string {
	ms := max(0, d.Round(time.Millisecond).Milliseconds())
	text := fmt.Sprintf("%d:%02d:%02d.%03d", ms/3600000, ms/60000%60, ms/1000%60, ms%1000)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

// Eval is an engine's score for the position after a move, from White's side.
type Eval struct {
	Centipawns int // unless IsMate
	Mate       int // moves to mate, if IsMate; negative when Black gives it
	IsMate     bool
	Depth      int // 0 if unknown
}

// Eval returns the score from a command such as [%eval -0.35], [%eval #3] or [%eval 1.2,18].
func (c Comments) Eval() (Eval, bool) {
	score, depthText, hasDepth := strings.Cut(c.Command("eval"), ",")
	depth, err := strconv.Atoi(strings.TrimSpace(depthText))
	if hasDepth && err != nil {
		return Eval{}, false
	}
	if moves, isMate := strings.CutPrefix(score, "#"); isMate {
		mate, err := strconv.Atoi(moves)
		if err != nil {
			return Eval{}, false
		}
		return Eval{Mate: mate, IsMate: true, Depth: depth}, true
	}
	pawns, err := strconv.ParseFloat(score, 64)
	if err != nil || math.IsNaN(pawns) || math.Abs(pawns) > 1e6 {
		return Eval{}, false
	}
	return Eval{Centipawns: int(math.Round(100 * pawns)), Depth: depth}, true
}

// SetEval adds or replaces the %eval command.
func (c *Comments) SetEval(e Eval) {
	text := fmt.Sprintf("%.2f", float64(e.Centipawns)/100)
	if e.IsMate {
		text = fmt.Sprintf("#%d", e.Mate)
	}
	if e.Depth > 0 {
		text += fmt.Sprintf(",%d", e.Depth)
	}
	c.SetCommand("eval", text)
}

// Color is the colour of an arrow or a marked square, as the letter that its command uses.
type Color byte

// The colours that all programs know. The zero Color is written as Green.
const (
	Green  Color = 'G'
	Red    Color = 'R'
	Blue   Color = 'B'
	Yellow Color = 'Y'
)

// String returns the name of one of the four colours, such as "green", or else the letter.
func (c Color) String() string {
	switch c.letter() {
	case "G":
		return "green"
	case "R":
		return "red"
	case "B":
		return "blue"
	case "Y":
		return "yellow"
	}
	return c.letter()
}

func (c Color) letter() string {
	if !isLetter(byte(c)) {
		c = Green
	}
	return string(rune(c))
}

// Arrow is an arrow drawn on the board.
type Arrow struct {
	From, To chess.Square
	Color    Color
}

// Mark is a coloured square.
type Mark struct {
	Square chess.Square
	Color  Color
}

// drawings returns the well-formed items of every command of a name: a colour and the given number
// of squares each.
func (c Comments) drawings(name string, squares int) (found []Arrow) {
	rest := Comments{strings.Join(c, " ")}
	for at, ok := rest.find(name); ok; at, ok = rest.find(name) {
		for item := range strings.SplitSeq(rest[0][at.value:at.end], ",") {
			item = strings.TrimSpace(item)
			if len(item) != 1+2*squares || !isLetter(item[0]) {
				continue
			}
			from, fromErr := chess.ParseSquare(item[1:3])
			to, toErr := chess.ParseSquare(item[len(item)-2:])
			if fromErr == nil && toErr == nil {
				found = append(found, Arrow{from, to, Color(item[0] &^ 0x20)})
			}
		}
		rest[0] = rest[0][at.end:]
	}
	return found
}

func (c *Comments) setDrawings(name string, items []string) {
	c.remove(name)
	c.SetCommand(name, strings.Join(items, ","))
}

// Arrows returns the arrows of commands such as [%cal Ge2e4,Rd8h4].
func (c Comments) Arrows() []Arrow { return c.drawings("cal", 2) }

// SetArrows replaces all arrows.
func (c *Comments) SetArrows(arrows ...Arrow) {
	var items []string
	for _, a := range arrows {
		items = append(items, a.Color.letter()+a.From.String()+a.To.String())
	}
	c.setDrawings("cal", items)
}

// Marks returns the squares of commands such as [%csl Gd4,Re5].
func (c Comments) Marks() (marks []Mark) {
	for _, a := range c.drawings("csl", 1) {
		marks = append(marks, Mark{a.From, a.Color})
	}
	return marks
}

// SetMarks replaces all marked squares.
func (c *Comments) SetMarks(marks ...Mark) {
	var items []string
	for _, m := range marks {
		items = append(items, m.Color.letter()+m.Square.String())
	}
	c.setDrawings("csl", items)
}
