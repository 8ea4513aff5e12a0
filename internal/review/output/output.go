// Package output writes reviews and analyses as PGN or EPD, JSON, text and HTML.
package output

import (
	"io"

	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/summary"
	"github.com/framchess/fram/pgn"
)

// Output writes the results of a run as they come, so that memory stays flat. A run holds games or
// positions, never both.
type Output interface {
	Game(review.Source, *review.Report) error
	Position(*review.Analysis) error

	// End finishes the document. Player may be nil. Complete is false after an interruption.
	End(player *summary.Player, complete bool) error
}

// NewNotation returns an Output of annotated PGN, or of EPD for positions.
func NewNotation(w io.Writer) Output { return notationOutput{w} }

type notationOutput struct{ w io.Writer }

func (o notationOutput) Game(_ review.Source, r *review.Report) error {
	return pgn.Write(o.w, r.Annotated)
}

func (o notationOutput) Position(a *review.Analysis) error {
	return epd.NewWriter(o.w).Write(a.EPD())
}

func (o notationOutput) End(*summary.Player, bool) error { return nil }
