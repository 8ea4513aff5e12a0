package output

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/summary"
)

// NewText returns an Output for people to read: each game's accuracy, and its mistakes and blunders.
func NewText(w io.Writer) Output { return textOutput{w} }

type textOutput struct{ w io.Writer }

// print keeps control characters in names from reaching a terminal.
func (o textOutput) print(text string) error {
	_, err := io.WriteString(o.w, strings.Map(func(c rune) rune {
		if c != '\n' && unicode.IsControl(c) {
			return unicode.ReplacementChar
		}
		return c
	}, text))
	return err
}

func (o textOutput) Game(source review.Source, r *review.Report) error {
	var text strings.Builder
	fmt.Fprintf(&text, "Game %d: %s - %s, %s\n", source.Number, r.White.Name, r.Black.Name, r.Result)
	if r.Opening != nil {
		fmt.Fprintf(&text, "  %v\n", r.Opening)
	}
	fmt.Fprintf(&text, "  White: %v\n  Black: %v\n", r.White.Tally, r.Black.Tally)
	for i := range r.Moves {
		switch m := &r.Moves[i]; {
		case m.Judgement == review.Mistake || m.Judgement == review.Blunder:
			fmt.Fprintf(&text, "  %s\n", sentence(m))
		case m.Praise != "":
			fmt.Fprintf(&text, "  %s %s.\n", m.Label(), m.Merit)
		}
	}
	return o.print(text.String() + "\n")
}

func sentence(m *review.Move) string {
	text := m.Label() + " " + m.Reason
	if !m.NamesBetter() {
		text += ". " + m.Better.SAN[0] + " was better"
	}
	text += fmt.Sprintf(" (%v, not %v).", m.Before, m.After)
	if note := m.Clock.Note(); note != "" {
		text += " " + review.Capital(note) + "."
	}
	return text
}

func (o textOutput) Position(a *review.Analysis) error {
	var text strings.Builder
	fmt.Fprintln(&text, strings.TrimSpace(a.ID+"  "+a.Position.FEN()))
	for _, line := range a.Lines {
		fmt.Fprintf(&text, "%7v  %s\n", line.Eval, line.Text)
	}
	if len(a.Lines) == 0 {
		fmt.Fprintf(&text, "  The game is over: %v\n", a.Position.Outcome())
	}
	return o.print(text.String() + "\n")
}

func (o textOutput) End(player *summary.Player, _ bool) error {
	if player == nil || player.Games == 0 {
		return nil
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n%s\n\n", strings.Join(player.Matched, " / "), player.Record())
	fmt.Fprintf(&text, "%-10s %6s %9s %13s %9s %9s\n", "", "Moves", "Accuracy", "Inaccuracies", "Mistakes", "Blunders")
	for _, r := range player.Rows() {
		fmt.Fprintf(&text, "%-10s %6d %8.1f%% %13d %9d %9d\n", r.Label, r.Moves, r.Accuracy, r.Inaccuracies, r.Mistakes, r.Blunders)
	}
	for _, table := range player.Costs.Tables() {
		fmt.Fprintf(&text, "\n%-44s %6s %13s\n", table.Title, "Moves", "Chances lost")
		for _, cost := range table.Rows {
			fmt.Fprintf(&text, "  %-42s %6d %13.0f\n", cost.Name, cost.Moves, cost.Loss)
		}
	}
	if len(player.Worst) > 0 {
		text.WriteString("\nCostliest moves\n")
	}
	for _, slip := range player.Worst {
		fmt.Fprintf(&text, "  Game %d against %s: %s\n", slip.Number, slip.Opponent, sentence(&slip.Move))
	}
	return o.print(text.String())
}

// NewBoard returns an Output like that of NewText, which draws each position and names its best move.
func NewBoard(w io.Writer) Output { return boardOutput{textOutput{w}} }

type boardOutput struct{ textOutput }

func (o boardOutput) Position(a *review.Analysis) error {
	text := a.Position.Diagram() + "\n\n"
	if len(a.Lines) == 0 {
		return o.print(text + "The game is over: " + a.Position.Outcome().String() + "\n")
	}
	for _, line := range a.Lines {
		text += fmt.Sprintf("%7v  %s\n", line.Eval, line.Text)
	}
	return o.print(text + fmt.Sprintf("\nBest move: %s (depth %d, %d nodes)\n", a.Lines[0].SAN[0], a.Depth, a.Nodes))
}
