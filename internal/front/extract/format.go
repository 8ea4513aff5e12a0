package extract

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/epd"
	"github.com/framchess/fram/pgn"
)

// Style says how games are written.
type Style struct {
	Format string   // "pgn", "fen", "epd" or "json"
	Strip  []string // of "comments", "commands", "glyphs", "variations" and "tags"
	At     string   // for FEN and EPD: "end", "all", or a number of plies
	Width  int      // for PGN: 0 never breaks a line
}

// The values of format.ply that are no number.
const (
	atEnd = -1
	atAll = -2
)

// format is a Style once it has been checked. It is safe for concurrent use.
type format struct {
	name string
	ply  int

	pgn.Writer // only its options are used
}

func newFormat(s Style) (*format, error) {
	f := &format{name: strings.ToLower(s.Format), ply: atEnd}
	if !slices.Contains([]string{"pgn", "fen", "epd", "json"}, f.name) {
		return nil, fmt.Errorf("--format: want pgn, fen, epd or json, not %q", s.Format)
	}
	f.Width = s.Width
	if s.Width == 0 {
		f.Width = -1
	}
	parts := map[string]*bool{
		"comments": &f.OmitComments, "commands": &f.OmitCommands, "glyphs": &f.OmitNAGs,
		"variations": &f.OmitVariations, "tags": &f.OmitTags,
	}
	for _, part := range s.Strip {
		omit := parts[strings.TrimSpace(part)]
		if omit == nil {
			return nil, fmt.Errorf("--strip: want comments, commands, glyphs, variations or tags, not %q", part)
		}
		*omit = true
	}
	switch plies, err := strconv.Atoi(s.At); {
	case s.At == "end":
	case f.keepsDiagrams():
		return nil, errors.New("--at goes with --format fen or epd")
	case s.At == "all":
		f.ply = atAll
	case err == nil && plies >= 0:
		f.ply = plies
	default:
		return nil, fmt.Errorf("--at: want end, all or a number of plies, not %q", s.At)
	}
	return f, nil
}

func (f *format) keepsDiagrams() bool { return f.name == "pgn" || f.name == "json" }

func (f *format) text(g *pgn.Game) ([]byte, error) {
	switch f.name {
	case "pgn":
		w := f.Writer
		return w.Append(nil, g)
	case "json":
		return f.json(g)
	}
	return f.positions(g)
}

// positions returns a line for each wanted position of the main line.
func (f *format) positions(g *pgn.Game) ([]byte, error) {
	var text bytes.Buffer
	p := g.Start
	for ply := 0; ply <= len(g.Moves); ply++ {
		next := chess.NoMove
		if ply < len(g.Moves) {
			next = g.Moves[ply].Move
		}
		if f.ply == ply || f.ply == atAll || f.ply == atEnd && ply == len(g.Moves) {
			line, err := f.position(g, p, next)
			if err != nil {
				return nil, err
			}
			text.Write(line)
			text.WriteByte('\n')
		}
		if ply < len(g.Moves) {
			p.Make(next)
		}
	}
	return text.Bytes(), nil
}

func (f *format) position(g *pgn.Game, p chess.Position, next chess.Move) ([]byte, error) {
	if f.name == "fen" {
		return p.MarshalText()
	}
	record := epd.Record{Position: p}
	if next != chess.NoMove {
		record.Set("sm", p.SAN(next))
	}
	if title := title(g); title != "" && !f.OmitTags {
		record.Set("c0", title)
	}
	record.Set("c9", g.Result.String())
	return record.MarshalText()
}

// title returns what is known of "White - Black, Event, Date".
func title(g *pgn.Game) string {
	players := cmp.Or(g.Tags.Get("White"), "?") + " - " + cmp.Or(g.Tags.Get("Black"), "?")
	parts := []string{players, g.Tags.Get("Event"), g.Tags.Get("Date")}
	parts = slices.DeleteFunc(parts, func(part string) bool { return strings.Trim(part, "?.- ") == "" })
	return strings.Join(parts, ", ")
}
