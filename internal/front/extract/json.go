package extract

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/eco"
	"github.com/framchess/fram/pgn"
)

const jsonVersion = 1

type jsonGame struct {
	Version  int               `json:"version"`
	Tags     map[string]string `json:"tags"`
	Start    string            `json:"start"`
	Chess960 bool              `json:"chess960,omitempty"`
	Result   string            `json:"result"`
	Opening  *eco.Opening      `json:"opening,omitempty"`
	jsonLine
}

type jsonLine struct {
	Comments []string   `json:"comments,omitempty"`
	Moves    []jsonMove `json:"moves"`
	Trailing []string   `json:"trailing,omitempty"`
}

type jsonMove struct {
	SAN        string     `json:"san"`
	UCI        chess.Move `json:"uci"`
	NAGs       []int      `json:"nags,omitempty"`
	Comments   []string   `json:"comments,omitempty"`
	Clock      *float64   `json:"clock,omitempty"` // in seconds
	Centipawns *int       `json:"cp,omitempty"`
	Mate       *int       `json:"mate,omitempty"`
	Variations []jsonLine `json:"variations,omitempty"`
}

var rosterNames = []string{"event", "site", "date", "round", "white", "black", "result"}

func (f *format) json(g *pgn.Game) ([]byte, error) {
	game := jsonGame{
		Version:  jsonVersion,
		Tags:     map[string]string{},
		Start:    g.Start.FEN(),
		Chess960: g.Start.IsChess960(),
		Result:   g.Result.String(),
		jsonLine: f.jsonLine(g.Line, g.Start),
	}
	for _, tag := range slices.Backward(g.Tags) { // so that the first of a name stays
		if !f.OmitTags || slices.Contains(rosterNames, strings.ToLower(tag.Name)) {
			game.Tags[tag.Name] = tag.Value
		}
	}
	if g.IsDiagram() {
		game.Start = g.Tags.Get("FEN")
	} else if opening, found := openingOf(g); found {
		game.Opening = &opening
	}
	var text bytes.Buffer
	err := json.NewEncoder(&text).Encode(game)
	return text.Bytes(), err
}

func (f *format) jsonLine(line pgn.Line, p chess.Position) jsonLine {
	moves := make([]jsonMove, len(line.Moves))
	for i := range line.Moves {
		moves[i] = f.jsonMove(&line.Moves[i], &p)
		p.Make(line.Moves[i].Move)
	}
	return jsonLine{f.jsonComments(line.Comments), moves, f.jsonComments(line.Trailing)}
}

func (f *format) jsonMove(m *pgn.Move, p *chess.Position) jsonMove {
	move := jsonMove{SAN: p.SAN(m.Move), UCI: m.Move, Comments: f.jsonComments(m.Comments)}
	if !f.OmitNAGs {
		for _, nag := range m.NAGs {
			move.NAGs = append(move.NAGs, int(nag))
		}
	}
	if !f.OmitVariations {
		for _, v := range m.Variations {
			move.Variations = append(move.Variations, f.jsonLine(v, *p))
		}
	}
	if move.Comments != nil {
		move.readCommands()
	}
	return move
}

func (m *jsonMove) readCommands() {
	comments := pgn.Comments(m.Comments)
	if left, ok := comments.Clock(); ok {
		m.Clock = new(left.Seconds())
	}
	switch eval, ok := comments.Eval(); {
	case eval.IsMate:
		m.Mate = &eval.Mate
	case ok:
		m.Centipawns = &eval.Centipawns
	}
}

func (f *format) jsonComments(comments []string) []string {
	switch {
	case f.OmitComments:
		return nil
	case !f.OmitCommands:
		return comments
	}
	if words := pgn.Comments(comments).Text(); words != "" {
		return []string{words}
	}
	return nil
}
