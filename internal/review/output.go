package review

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/pgn"
)

// Source says where a game came from.
type Source struct {
	File   string `json:"file"`
	Number int    `json:"game"` // in the file, from 1
}

// Output writes the results of a run as they come, so that memory stays flat. A run holds games or
// positions, never both.
type Output interface {
	Game(Source, *Report) error
	Position(*Analysis) error

	// End finishes the document. Player may be nil. Complete is false after an interruption.
	End(player *Player, complete bool) error
}

// NewNotation returns an Output of annotated PGN, or of EPD for positions.
func NewNotation(w io.Writer) Output { return notationOutput{w} }

type notationOutput struct{ w io.Writer }

func (o notationOutput) Game(_ Source, r *Report) error { return pgn.Write(o.w, r.Annotated) }
func (o notationOutput) Position(a *Analysis) error     { return epd.NewWriter(o.w).Write(a.EPD()) }
func (o notationOutput) End(*Player, bool) error        { return nil }

// NewJSON returns an Output of one JSON document, with each game or position on a line of its own.
func NewJSON(w io.Writer) Output { return &jsonOutput{w: w} }

type jsonOutput struct {
	w       io.Writer
	started bool
}

const jsonOpening = `{"version":1,%q:[` + "\n"

func (o *jsonOutput) item(list string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	before := ",\n"
	if !o.started {
		before, o.started = fmt.Sprintf(jsonOpening, list), true
	}
	_, err = fmt.Fprintf(o.w, "%s%s", before, data)
	return err
}

func (o *jsonOutput) Game(source Source, r *Report) error {
	return o.item("games", struct {
		Source
		*Report
		PGN string `json:"pgn"`
	}{source, r, r.Annotated.String()})
}

func (o *jsonOutput) Position(a *Analysis) error { return o.item("positions", a) }

func (o *jsonOutput) End(player *Player, complete bool) error {
	data, err := json.Marshal(struct {
		Player   *Player `json:"player,omitzero"`
		Complete bool    `json:"complete"`
	}{player, complete})
	if err != nil {
		return err
	}
	before := "\n"
	if !o.started {
		before = fmt.Sprintf(jsonOpening, "games")
	}
	_, err = fmt.Fprintf(o.w, "%s],%s\n", before, data[1:])
	return err
}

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

func (o textOutput) Game(source Source, r *Report) error {
	var text strings.Builder
	fmt.Fprintf(&text, "Game %d: %s - %s, %s\n  White: %v\n  Black: %v\n", source.Number, r.White.Name, r.Black.Name, r.Result, r.White.Tally, r.Black.Tally)
	for i := range r.Moves {
		if m := &r.Moves[i]; m.Judgement == Mistake || m.Judgement == Blunder {
			fmt.Fprintf(&text, "  %s\n", m.sentence())
		}
	}
	return o.print(text.String() + "\n")
}

func (m *Move) sentence() string {
	return fmt.Sprintf("%s %s. %s was better (%v, not %v).", m.Label(), m.Reason, m.Better.SAN[0], m.Before, m.After)
}

func (o textOutput) Position(a *Analysis) error {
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

func (o textOutput) End(player *Player, _ bool) error {
	if player == nil || player.Games == 0 {
		return nil
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n%s\n\n", strings.Join(player.Matched, " / "), player.Record())
	fmt.Fprintf(&text, "%-10s %6s %9s %13s %9s %9s\n", "", "Moves", "Accuracy", "Inaccuracies", "Mistakes", "Blunders")
	for _, r := range player.Rows() {
		fmt.Fprintf(&text, "%-10s %6d %8.1f%% %13d %9d %9d\n", r.Label, r.Moves, r.Accuracy, r.Inaccuracies, r.Mistakes, r.Blunders)
	}
	if len(player.Worst) > 0 {
		text.WriteString("\nCostliest moves\n")
	}
	for _, slip := range player.Worst {
		fmt.Fprintf(&text, "  Game %d against %s: %s\n", slip.Number, slip.Opponent, slip.Move.sentence())
	}
	return o.print(text.String())
}
