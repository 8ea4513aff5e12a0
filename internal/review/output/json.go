package output

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/internal/review/summary"
)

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
		before = fmt.Sprintf(jsonOpening, list)
		o.started = true
	}
	_, err = fmt.Fprintf(o.w, "%s%s", before, data)
	return err
}

func (o *jsonOutput) Game(source review.Source, r *review.Report) error {
	return o.item("games", struct {
		review.Source
		*review.Report
		PGN string `json:"pgn"`
	}{source, r, r.Annotated.String()})
}

func (o *jsonOutput) Position(a *review.Analysis) error { return o.item("positions", a) }

func (o *jsonOutput) End(player *summary.Player, complete bool) error {
	data, err := json.Marshal(struct {
		Player   *summary.Player `json:"player,omitzero"`
		Complete bool            `json:"complete"`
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
