// Package summary sums up one player over many reviewed games.
package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/pgn"
)

const worstMoves = 6

// Player sums up one player over many games.
type Player struct {
	Name    string   `json:"name"`
	Matched []string `json:"matched"` // the spellings that the games use

	Games  int `json:"games"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`

	All        review.Tally `json:"all"`
	AsWhite    review.Tally `json:"asWhite"`
	AsBlack    review.Tally `json:"asBlack"`
	Opening    review.Tally `json:"opening"`
	Middlegame review.Tally `json:"middlegame"`
	Endgame    review.Tally `json:"endgame"`

	Costs Costs  `json:"costs"`
	Worst []Slip `json:"worst"`
}

// Slip is one of a player's worst moves.
type Slip struct {
	review.Source
	Opponent string      `json:"opponent"`
	Move     review.Move `json:"move"`
}

// NewPlayer returns an empty summary of the player with the given name.
func NewPlayer(name string) *Player {
	return &Player{Name: name, Matched: []string{}, Costs: newCosts(), Worst: []Slip{}}
}

// nameWords ignores case, order, commas and full stops. Dashes and underscores are part of a user name.
func nameWords(name string) []string {
	words := strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return unicode.IsSpace(c) || c == ',' || c == '.' })
	slices.Sort(words)
	return words
}

// closeness is 2 for the same name, 1 if every word of the player's is in the other, and else 0.
func (p *Player) closeness(name string) int {
	want, have := nameWords(p.Name), nameWords(name)
	switch {
	case slices.Equal(want, have):
		return 2
	case len(want) == 0 || slices.ContainsFunc(want, func(word string) bool { return !slices.Contains(have, word) }):
		return 0
	}
	return 1
}

// Find returns the player's colour in g, if they played in it. It is an error for the name to fit
// both sides equally well.
func (p *Player) Find(g *pgn.Game) (c chess.Color, played bool, err error) {
	white, black := g.Tags.Get("White"), g.Tags.Get("Black")
	w, b := p.closeness(white), p.closeness(black)
	switch {
	case w > b:
		return chess.White, true, nil
	case b > w:
		return chess.Black, true, nil
	case w > 0:
		return c, false, fmt.Errorf("the name %q fits both %q and %q", p.Name, white, black)
	}
	return c, false, nil
}

// Match notes a spelling of the player's name.
func (p *Player) Match(name string) {
	if !slices.Contains(p.Matched, name) {
		p.Matched = append(p.Matched, strings.Clone(name))
	}
}

// Add counts a game that the player had with colour c. The report may have been read back from JSON.
func (p *Player) Add(source review.Source, r *review.Report, c chess.Color) {
	p.Match(r.Side(c).Name)
	p.Games++
	won, lost := chess.WhiteWins, chess.BlackWins
	if c == chess.Black {
		won, lost = lost, won
	}
	switch r.Result {
	case won.String():
		p.Wins++
	case lost.String():
		p.Losses++
	case chess.Draw.String():
		p.Draws++
	}
	for i := range r.Moves {
		m := &r.Moves[i]
		if m.Position.Turn() != c {
			continue
		}
		p.All.Add(m)
		[2]*review.Tally{&p.AsWhite, &p.AsBlack}[c].Add(m)
		p.phase(&m.Position).Add(m)
		if m.Judgement != "" {
			p.Costs.add(m, r.Opening)
			p.Worst = append(p.Worst, Slip{source, r.Side(c.Other()).Name, *m})
		}
	}
	slices.SortStableFunc(p.Worst, func(a, b Slip) int { return cmp.Compare(b.Move.Loss, a.Move.Loss) })
	p.Worst = p.Worst[:min(len(p.Worst), worstMoves)]
}

func (p *Player) phase(position *chess.Position) *review.Tally {
	switch review.PhaseOf(position) {
	case review.Endgame:
		return &p.Endgame
	case review.OpeningPhase:
		return &p.Opening
	}
	return &p.Middlegame
}

// Row is a labelled line of a table of tallies.
type Row struct {
	Label string
	review.Tally
}

// Rows returns the tallies that hold any moves.
func (p *Player) Rows() []Row {
	return slices.DeleteFunc([]Row{
		{"All moves", p.All}, {"As White", p.AsWhite}, {"As Black", p.AsBlack},
		{"Opening", p.Opening}, {"Middlegame", p.Middlegame}, {"Endgame", p.Endgame},
	}, func(r Row) bool { return r.Moves == 0 })
}

// Record returns text such as "12 games: 5 won, 4 drawn, 3 lost".
func (p *Player) Record() string {
	return fmt.Sprintf("%s: %d won, %d drawn, %d lost", review.Count(p.Games, "game", "games"), p.Wins, p.Draws, p.Losses)
}
