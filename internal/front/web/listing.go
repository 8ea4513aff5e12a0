package web

import (
	"bytes"
	"context"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/eco"
	"github.com/framchess/fram/pgn"
)

const maxListed = 20_000

// openingOf returns the code and the name, or "".
func openingOf(g *pgn.Game) string {
	moves := make([]chess.Move, len(g.Moves))
	for i, m := range g.Moves {
		moves[i] = m.Move
	}
	opening, _, ok := eco.Classify(g.Start, moves)
	if !ok {
		return ""
	}
	return opening.String()
}

// listing is one game of a file.
type listing struct {
	Number  int    `json:"number"`
	White   string `json:"white"`
	Black   string `json:"black"`
	Result  string `json:"result"`
	Event   string `json:"event"`
	Date    string `json:"date"`
	Chapter string `json:"chapter,omitempty"`
	Opening string `json:"opening,omitempty"`
	Plies   int    `json:"plies"`
	PGN     string `json:"pgn,omitempty"` // for a game with a problem, its lines as they came
	Problem string `json:"problem,omitempty"`

	line int
}

func newListing(g *pgn.Game, withText bool) listing {
	entry := listing{
		White:   g.Tags.Get("White"),
		Black:   g.Tags.Get("Black"),
		Result:  g.Result.String(),
		Event:   g.Tags.Get("Event"),
		Date:    g.Tags.Get("Date"),
		Chapter: g.Tags.Get("ChapterName"),
		Opening: openingOf(g),
		Plies:   len(g.Moves),
	}
	if withText {
		entry.PGN = g.String()
	}
	return entry
}

func listGames(ctx context.Context, text []byte, withText bool) (list imported, err error) {
	reader := newReader(text)
	reader.Warn = list.note
	end := 0 // the first line that is left out, if any
	for g, err := range reader.All() {
		if ctx.Err() != nil {
			return list, ctx.Err()
		}
		_, line := reader.Place()
		if len(list.Games) == maxListed {
			list.More = true
			end = line
			break
		}
		var entry listing
		if err == nil {
			entry = newListing(g, withText)
		} else {
			entry = listing{Problem: err.Error()}
		}
		entry.Number = len(list.Games) + 1
		entry.line = line
		list.Games = append(list.Games, entry)
	}
	if withText {
		keepBrokenGames(list.Games, text, end)
	}
	return list, nil
}

// keepBrokenGames gives each game that cannot be read its own lines, so that the file downloads whole.
func keepBrokenGames(games []listing, text []byte, end int) {
	kept := make([]strings.Builder, len(games))
	current, number := 0, 0
	for line := range bytes.Lines(text) {
		number++
		if number == end {
			break
		}
		for current+1 < len(games) && games[current+1].line <= number {
			current++
		}
		if games[current].Problem != "" {
			kept[current].Write(line)
		}
	}
	for i := range games {
		if games[i].Problem != "" {
			games[i].PGN = strings.TrimSpace(kept[i].String()) + "\n\n"
		}
	}
}
