package pgn

import (
	"time"

	"github.com/framchess/fram/chess"
)

// Move is a move with its annotations.
type Move struct {
	Move       chess.Move // NoMove passes the turn
	NAGs       []NAG
	Comments   []string // with any commands, such as [%clk 0:03:00]
	Variations []Line   // each is played instead of Move
}

func (m *Move) comments() *Comments { return (*Comments)(&m.Comments) }

// Command is [Comments.Command] for the move's comments.
func (m *Move) Command(name string) string { return m.comments().Command(name) }

// SetCommand is [Comments.SetCommand] for the move's comments.
func (m *Move) SetCommand(name, value string) { m.comments().SetCommand(name, value) }

// Text returns the words of the move's comments, without their commands.
func (m *Move) Text() string { return m.comments().Text() }

// Clock returns the mover's time left after the move, from a command such as [%clk 1:29:58.5].
func (m *Move) Clock() (time.Duration, bool) { return m.comments().Clock() }

// SetClock adds or replaces the %clk command, to the millisecond. A negative time is written as zero.
func (m *Move) SetClock(left time.Duration) { m.comments().SetClock(left) }

// Elapsed returns the time that the move took, from a command such as [%emt 0:00:12].
func (m *Move) Elapsed() (time.Duration, bool) { return m.comments().Elapsed() }

// SetElapsed adds or replaces the %emt command.
func (m *Move) SetElapsed(spent time.Duration) { m.comments().SetElapsed(spent) }

// Eval returns the score from a command such as [%eval -0.35], [%eval #3] or [%eval 1.2,18].
func (m *Move) Eval() (Eval, bool) { return m.comments().Eval() }

// SetEval adds or replaces the %eval command.
func (m *Move) SetEval(e Eval) { m.comments().SetEval(e) }

// Arrows returns the arrows of commands such as [%cal Ge2e4,Rd8h4].
func (m *Move) Arrows() []Arrow { return m.comments().Arrows() }

// SetArrows replaces all arrows.
func (m *Move) SetArrows(arrows ...Arrow) { m.comments().SetArrows(arrows...) }

// Marks returns the squares of commands such as [%csl Gd4,Re5].
func (m *Move) Marks() []Mark { return m.comments().Marks() }

// SetMarks replaces all marked squares.
func (m *Move) SetMarks(marks ...Mark) { m.comments().SetMarks(marks...) }

// legalize returns m as p spells it, or why it cannot be played. NoMove passes the turn.
func legalize(p *chess.Position, m chess.Move) (chess.Move, error) {
	switch {
	case m == chess.NoMove:
		_, err := p.Pass()
		return m, err
	case p.IsLegal(m):
		return m, nil
	}
	if _, err := p.Play(m); err != nil {
		return m, err
	}
	return p.ParseUCI(m.String()) // castling, spelt the other way
}
