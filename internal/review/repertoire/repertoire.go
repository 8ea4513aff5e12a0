// Package repertoire gathers the openings that one player plays, how they score, and the moves that
// the player repeats in them.
package repertoire

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/eco"
	"github.com/framchess/fram/internal/review"
	"github.com/framchess/fram/pgn"
)

// Plies is how far into each game a repertoire looks.
const Plies = 40

// Repertoire is one player's openings. Its JSON form is described in docs/review.md.
type Repertoire struct {
	White    Side      `json:"white"`
	Black    Side      `json:"black"`
	Mistakes []Mistake `json:"repeatedMistakes"`
	Skipped  int       `json:"skipped"` // games that do not start from the standard position

	habits []*Habit
	index  map[habitKey]*Habit
}

// New returns an empty repertoire.
func New() *Repertoire {
	return &Repertoire{
		White:    Side{Openings: []*Opening{}},
		Black:    Side{Openings: []*Opening{}},
		Mistakes: []Mistake{},
		index:    map[habitKey]*Habit{},
	}
}

// Record is the results of some games, from the player's side.
type Record struct {
	Games  int     `json:"games"`
	Wins   int     `json:"wins"`
	Draws  int     `json:"draws"`
	Losses int     `json:"losses"`
	Score  float64 `json:"score"` // percent, of the games that have a result
}

func (r *Record) add(result chess.Result, player chess.Color) {
	r.Games++
	switch {
	case result == chess.NoResult:
		return
	case result == chess.Draw:
		r.Draws++
	case result == chess.WhiteWins == (player == chess.White):
		r.Wins++
	default:
		r.Losses++
	}
	r.Score = math.Round(500*float64(2*r.Wins+r.Draws)/float64(r.finished())) / 10
}

func (r *Record) finished() int { return r.Wins + r.Draws + r.Losses }

// Side is the games with one colour.
type Side struct {
	Record
	Openings []*Opening `json:"openings"` // the most played first
}

// Opening is a family of openings, or one of its variations.
type Opening struct {
	Name string `json:"name"`
	Code string `json:"code,omitzero"` // of a variation's first game
	Record
	Line       string     `json:"line"`                // the moves that most of its games share
	Variations []*Opening `json:"variations,omitzero"` // of a family

	games []start
}

// start is the first moves of a game.
type start struct {
	moves []chess.Move
	named int // the plies in which it reached its opening's name
}

func find(openings *[]*Opening, name, code string) *Opening {
	i := slices.IndexFunc(*openings, func(o *Opening) bool { return o.Name == name })
	if i < 0 {
		i = len(*openings)
		*openings = append(*openings, &Opening{Name: name, Code: code})
	}
	return (*openings)[i]
}

// Add counts a game that the player had with colour c.
func (r *Repertoire) Add(source review.Source, g *pgn.Game, c chess.Color) error {
	short := *g
	short.Moves = g.Moves[:min(len(g.Moves), Plies)]
	if i := slices.IndexFunc(short.Moves, func(m pgn.Move) bool { return m.Move == chess.NoMove }); i >= 0 {
		short.Moves = short.Moves[:i]
	}
	game, err := short.Replay()
	if err != nil {
		return err
	}
	if game.PositionAt(0).FEN() != chess.StartFEN || game.Len() == 0 {
		r.Skipped++
		return nil
	}
	moves := game.Moves()
	named, plies, _ := eco.Classify(chess.Start(), moves)
	side := [2]*Side{&r.White, &r.Black}[c]
	side.add(g.Result, c)
	family := find(&side.Openings, cmp.Or(named.Family(), "Unnamed"), "")
	name, _, _ := strings.Cut(named.Variation(), ",") // what follows is a line within the variation
	variation := find(&family.Variations, cmp.Or(name, "(no variation)"), named.Code)
	for _, o := range [2]*Opening{family, variation} {
		o.add(g.Result, c)
		o.games = append(o.games, start{moves, plies})
	}
	r.addHabits(source, game, named.Name, g.Result, c)
	return nil
}

// Finish puts the openings and the mistakes in order, and finds each opening's line.
func (r *Repertoire) Finish() {
	finish(r.White.Openings)
	finish(r.Black.Openings)
	slices.SortStableFunc(r.Mistakes, func(a, b Mistake) int {
		return cmp.Compare(float64(b.Games)*b.Move.Loss, float64(a.Games)*a.Move.Loss)
	})
}

func finish(openings []*Opening) {
	slices.SortStableFunc(openings, func(a, b *Opening) int { return b.Games - a.Games })
	for _, o := range openings {
		o.Line = chess.Start().FormatLine(o.usualLine())
		finish(o.Variations)
	}
}

// usualLine follows the commonest move until the line itself has reached the opening, and then for as
// long as most of its games, and at least two, agree. A tie goes to the most direct order of moves.
func (o *Opening) usualLine() (line []chess.Move) {
	games := slices.SortedStableFunc(slices.Values(o.games), func(a, b start) int { return a.named - b.named })
	reached := false
	for ply := 0; ; ply++ {
		reached = reached || ply >= games[0].named
		games = slices.DeleteFunc(games, func(g start) bool { return len(g.moves) <= ply })
		counts := map[chess.Move]int{}
		usual := chess.NoMove
		for _, g := range games {
			m := g.moves[ply]
			counts[m]++
			if counts[m] > counts[usual] {
				usual = m
			}
		}
		shared := counts[usual] > 1 && 2*counts[usual] > o.Games
		if usual == chess.NoMove || reached && !shared {
			return line
		}
		line = append(line, usual)
		games = slices.DeleteFunc(games, func(g start) bool { return g.moves[ply] != usual })
	}
}
