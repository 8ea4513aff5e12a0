// Package eco names chess openings, and gives their codes in the Encyclopaedia of Chess Openings.
//
// Openings are found by position, so the order of the moves does not matter. The names and lines are
// those of lichess.org (github.com/lichess-org/chess-openings, CC0), and may be updated in any release.
// All functions are safe for concurrent use.
package eco

import (
	"iter"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
)

// Opening is a named position. Several can share a code, or a name.
type Opening struct {
	Code string `json:"code"` // from "A00" to "E99"
	Name string `json:"name"` // such as "Sicilian Defense: Najdorf Variation, English Attack"
	Line string `json:"line"` // the usual way there, such as "1. e4 c5"
}

// Family returns the name up to its colon, such as "Sicilian Defense".
func (o Opening) Family() string {
	family, _, _ := strings.Cut(o.Name, ": ")
	return family
}

// Variation returns the name after its colon, or "".
func (o Opening) Variation() string {
	_, variation, _ := strings.Cut(o.Name, ": ")
	return variation
}

// String returns the code and the name.
func (o Opening) String() string { return strings.TrimSpace(o.Code + " " + o.Name) }

// Game returns a new game in which the line has been played. It fails only for a line that is not from
// this package.
func (o Opening) Game() (*chess.Game, error) {
	game := chess.NewGame()
	for san := range movesOf(o.Line) {
		if err := game.PlaySAN(san); err != nil {
			return nil, err
		}
	}
	return game, nil
}

// Lookup returns the opening whose position is exactly p, whatever its move counters say.
func Lookup(p chess.Position) (Opening, bool) {
	t := loadTable()
	i, ok := t.positions[p.Key()]
	if !ok || i == unnamed {
		return Opening{}, false
	}
	return t.openings[i], true
}

// InTheory reports whether p is a named position, or lies on the line that leads to one.
func InTheory(p chess.Position) bool {
	_, ok := loadTable().positions[p.Key()]
	return ok
}

// Classify returns the last opening that the moves reach from start, and after how many plies they reach
// it. It reads no further than a null or illegal move.
func Classify(start chess.Position, moves []chess.Move) (opening Opening, plies int, ok bool) {
	opening, ok = Lookup(start)
	fewest := loadTable().fewestPieces
	p := start
	for i, m := range moves {
		var err error
		p, err = p.Play(m)
		if err != nil || p.Occupied().Count() < fewest {
			break
		}
		if found, named := Lookup(p); named {
			opening = found
			plies = i + 1
			ok = true
		}
	}
	return opening, plies, ok
}

// OfGame returns the last opening that a game reaches.
func OfGame(game *chess.Game) (Opening, bool) {
	opening, _, ok := Classify(game.PositionAt(0), game.Moves())
	return opening, ok
}

// All yields every opening, in order of code.
func All() iter.Seq[Opening] { return slices.Values(loadTable().openings) }
