package puzzle

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/pgn"
)

// WritePGN writes each puzzle as a game that starts at its position, with the solution as its moves.
func WritePGN(w io.Writer, puzzles []Puzzle) error {
	for _, p := range puzzles {
		if err := pgn.Write(w, p.game()); err != nil {
			return err
		}
	}
	return nil
}

func (p *Puzzle) game() *pgn.Game {
	g := &pgn.Game{Start: p.Position, Line: pgn.NewLine(p.Solution.Moves)}
	for _, name := range [...]string{"Event", "Site", "Date", "Round", "White", "Black"} {
		if value := p.tags[name]; value != "" {
			g.Tags.Set(name, value)
		}
	}
	g.Tags.Set("PuzzleId", p.ID)
	g.Tags.Set("Themes", strings.Join(p.Themes, " "))
	g.Comments = []string{fmt.Sprintf("%s to play and %s.", review.Capital(p.Position.Turn().String()), p.Goal)}
	// Last, so that it gives nothing away.
	story := "In the game, %s was played instead: it %s."
	if p.Refutes {
		story = "This punishes %s, played in the game: it %s."
	}
	g.Moves[len(g.Moves)-1].Comments = []string{fmt.Sprintf(story, p.Played, p.Reason)}
	return g
}

// CSVHeader is the first line of lichess's puzzle database.
const CSVHeader = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"

// Glicko's figures for a puzzle that nobody has tried.
const (
	unrated          = "1500"
	unratedDeviation = "500"
)

// FitsCSV reports whether a move leads to the puzzle. Lichess's rows start one move early.
func (p *Puzzle) FitsCSV() bool { return p.last != chess.NoMove }

// WriteCSV writes the header and the rows.
func WriteCSV(w io.Writer, puzzles []Puzzle) error {
	if _, err := io.WriteString(w, CSVHeader); err != nil {
		return err
	}
	return WriteRows(w, puzzles)
}

// WriteRows writes a row of lichess's CSV for each puzzle that fits it.
func WriteRows(w io.Writer, puzzles []Puzzle) error {
	var rows [][]string
	for _, p := range puzzles {
		if !p.FitsCSV() {
			continue
		}
		moves := []string{p.last.String()}
		for _, m := range p.Solution.Moves {
			moves = append(moves, m.String())
		}
		rows = append(rows, []string{
			p.ID, p.before.FEN(), strings.Join(moves, " "), unrated, unratedDeviation, "0", "0",
			strings.Join(p.Themes, " "), p.gameURL(), p.openingTags(),
		})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// gameURL takes only a web address, so no tag becomes a formula in a spreadsheet.
func (p *Puzzle) gameURL() string {
	for _, name := range [...]string{"GameURL", "Link", "Site"} {
		url := p.tags[name]
		odd := strings.ContainsFunc(url, func(c rune) bool { return c <= ' ' || c == ';' || c == ',' || unicode.IsControl(c) })
		if !odd && (strings.HasPrefix(url, "https://") || strings.HasPrefix(url, "http://")) {
			return url
		}
	}
	return ""
}

// openingTags returns the family and the variation, as in "Kings_Pawn_Game Kings_Pawn_Game_Leonardis_Variation".
func (p *Puzzle) openingTags() string {
	const lastMove = 20 // a later puzzle owes little to the opening
	if p.opening == nil || p.Position.FullmoveNumber() > lastMove {
		return ""
	}
	family, variation, _ := strings.Cut(p.opening.Name, ": ")
	if variation == "" {
		return openingTag(family)
	}
	variation, _, _ = strings.Cut(variation, ",")
	return openingTag(family) + " " + openingTag(family+" "+variation)
}

// openingTag spells a name as lichess does, with no accents or punctuation.
func openingTag(name string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c == ' ':
			return '_'
		case c == '-' || c <= unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c)):
			return c
		}
		return -1
	}, norm.NFD.String(name))
}
