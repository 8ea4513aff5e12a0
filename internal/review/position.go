package review

import (
	"context"
	"fmt"
	"strconv"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/epd"
)

// Analysis is the best lines of one position.
type Analysis struct {
	ID       string         `json:"id,omitzero"`
	Position chess.Position `json:"fen"`
	Depth    int            `json:"depth"`
	Nodes    uint64         `json:"nodes"`
	Lines    []ScoredLine   `json:"lines"` // best first; none if there is no legal move

	record epd.Record
}

// ScoredLine is a line with the score that it leads to.
type ScoredLine struct {
	Eval Eval `json:"eval"`
	Line
}

// NewAnalysis describes a search of the record's position.
func NewAnalysis(record epd.Record, result engine.Result) *Analysis {
	p := record.Position
	a := &Analysis{
		ID:       record.Text("id"),
		Position: p,
		Depth:    result.Depth,
		Nodes:    result.Nodes,
		Lines:    []ScoredLine{},
		record:   record,
	}
	for _, line := range result.Lines {
		if len(line.Moves) > 0 {
			a.Lines = append(a.Lines, ScoredLine{newEval(line.Score, &p), NewLine(p, line.Moves)})
		}
	}
	return a
}

// Position searches the record's position on one of the engines.
func Position(ctx context.Context, engines *Engines, record epd.Record, options Options) (*Analysis, error) {
	a, err := remember(options, "position "+record.Position.ShredderFEN(), func() (a *Analysis, err error) {
		err = borrow(ctx, engines, func(e *engine.Engine) error {
			result, err := e.Search(ctx, chess.NewGameFrom(record.Position), options.Limits())
			a = NewAnalysis(record, result)
			return err
		})
		return a, err
	})
	if err != nil {
		return nil, err
	}
	a.ID = record.Text("id")
	a.record = record
	return a, nil
}

// EPD returns the record with the standard's operations for analysis. Its score is from the mover's
// side. A suite's own bm, am and dm stay.
func (a *Analysis) EPD() epd.Record {
	record := epd.Record{Position: a.Position, Operations: append([]epd.Operation{}, a.record.Operations...)}
	if len(a.Lines) == 0 {
		return record
	}
	best, mover := a.Lines[0], a.Position.Turn()
	score := best.Eval.centipawns(mover)
	if moves, wins := best.Eval.mates(mover); wins { // the standard counts plies down from 32767
		score = 32767 - (2*moves - 1)
	} else if best.Eval.IsMate {
		score = -32767 + 2*moves
	}
	record.Set("acd", strconv.Itoa(a.Depth))
	record.Set("acn", fmt.Sprint(a.Nodes))
	record.Set("ce", strconv.Itoa(score))
	record.Set("pm", best.SAN[0])
	record.Set("pv", best.SAN...)
	return record
}
