package pgn

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// findCommand returns the comment that holds [%name value], and where in it the value lies.
func (m *Move) findCommand(name string) (comment, from, to int) {
	opening := "[%" + name + " "
	for i, text := range m.Comments {
		if from = strings.Index(text, opening); from >= 0 {
			from += len(opening)
			if n := strings.IndexByte(text[from:], ']'); n >= 0 {
				return i, from, from + n
			}
		}
	}
	return -1, 0, 0
}

// Command returns the value of a command in the move's comments: "Gd4,Re5" for the name "csl" and the
// comment {[%csl Gd4,Re5]}. It returns "" if there is none.
func (m *Move) Command(name string) string {
	i, from, to := m.findCommand(name)
	if i < 0 {
		return ""
	}
	return strings.TrimSpace(m.Comments[i][from:to])
}

func (m *Move) setCommand(name, value string) {
	command := "[%" + name + " " + value + "]"
	switch i, from, to := m.findCommand(name); {
	case i >= 0:
		m.Comments[i] = m.Comments[i][:from] + value + m.Comments[i][to:]
	case len(m.Comments) > 0 && strings.HasPrefix(m.Comments[0], "[%") && strings.HasSuffix(m.Comments[0], "]"):
		m.Comments[0] = command + " " + m.Comments[0]
	default:
		m.Comments = append([]string{command}, m.Comments...)
	}
}

// Clock returns the mover's time left after the move, from a command such as [%clk 1:29:58.5].
func (m *Move) Clock() (time.Duration, bool) {
	parts := strings.Split(m.Command("clk"), ":")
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

// SetClock adds or replaces the %clk command, to the millisecond. A negative time is written as zero.
func (m *Move) SetClock(left time.Duration) {
	ms := max(0, left.Round(time.Millisecond).Milliseconds())
	text := fmt.Sprintf("%d:%02d:%02d.%03d", ms/3600000, ms/60000%60, ms/1000%60, ms%1000)
	m.setCommand("clk", strings.TrimSuffix(strings.TrimRight(text, "0"), "."))
}

// Eval is an engine's score for the position after a move, from White's side.
type Eval struct {
	Centipawns int // unless IsMate
	Mate       int // moves to mate, if IsMate; negative when Black gives it
	IsMate     bool
	Depth      int // 0 if unknown
}

// Eval returns the score from a command such as [%eval -0.35], [%eval #3] or [%eval 1.2,18].
func (m *Move) Eval() (Eval, bool) {
	var e Eval
	var err error
	score, depth, hasDepth := strings.Cut(m.Command("eval"), ",")
	if hasDepth {
		if e.Depth, err = strconv.Atoi(strings.TrimSpace(depth)); err != nil {
			return Eval{}, false
		}
	}
	if score, e.IsMate = strings.CutPrefix(score, "#"); e.IsMate {
		if e.Mate, err = strconv.Atoi(score); err != nil {
			return Eval{}, false
		}
		return e, true
	}
	pawns, err := strconv.ParseFloat(score, 64)
	if err != nil || math.IsNaN(pawns) || math.Abs(pawns) > 1e6 {
		return Eval{}, false
	}
	e.Centipawns = int(math.Round(100 * pawns))
	return e, true
}

// SetEval adds or replaces the %eval command.
func (m *Move) SetEval(e Eval) {
	text := fmt.Sprintf("%.2f", float64(e.Centipawns)/100)
	if e.IsMate {
		text = fmt.Sprintf("#%d", e.Mate)
	}
	if e.Depth > 0 {
		text += fmt.Sprintf(",%d", e.Depth)
	}
	m.setCommand("eval", text)
}
