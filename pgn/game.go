// Package pgn reads and writes Portable Game Notation: tags, nested variations, comments, glyphs,
// set-up positions, Chess960 and null moves.
//
// A [Reader] takes PGN as people really save it, one game at a time in constant memory, and goes on
// after a broken game. [Write] gives the standard's export format, which reads back as the same game.
package pgn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/framchess/fram/chess"
)

// Game is a game with its annotations. The zero Game is an empty one from the standard start.
type Game struct {
	Tags Tags

	// Start is the position before the first move. Write makes the FEN, SetUp and Variant tags agree
	// with it. If it is the zero Position, those tags decide.
	Start chess.Position

	// Line is the main line.
	Line

	// Result is written both as the Result tag and after the last move.
	Result chess.Result
}

// Line is the main line of a game, or a variation.
type Line struct {
	Comments []string // before the first move
	Moves    []Move
	Trailing []string // comments after a variation's closing bracket
}

// Move is a move with its annotations.
type Move struct {
	Move       chess.Move // NoMove passes the turn
	NAGs       []NAG
	Comments   []string // with any commands, such as [%clk 0:03:00]
	Variations []Line   // each is played instead of Move
}

// NAG is a numeric annotation glyph, such as $2 for "?".
type NAG uint8

// The glyphs that judge a move.
const (
	Good        NAG = 1 + iota // !
	Mistake                    // ?
	Brilliant                  // !!
	Blunder                    // ??
	Interesting                // !?
	Dubious                    // ?!
)

// NewGame returns the moves of g, with no annotations, and with the result if the rules decide it.
func NewGame(g *chess.Game) *Game {
	return &Game{Start: g.PositionAt(0), Line: NewLine(g.Moves()), Result: g.Outcome().Result}
}

// NewLine returns a line of moves with no annotations.
func NewLine(moves []chess.Move) Line {
	var line Line
	for _, m := range moves {
		line.Moves = append(line.Moves, Move{Move: m})
	}
	return line
}

// Replay plays the main line. It cannot fail for a game as a Reader returned it.
func (g *Game) Replay() (*chess.Game, error) {
	start, err := g.start()
	if err != nil {
		return nil, err
	}
	game := chess.NewGameFrom(start)
	for i, m := range g.Moves {
		if m.Move == chess.NoMove {
			err = game.Pass()
		} else {
			err = game.Play(m.Move)
		}
		if err != nil {
			return nil, fmt.Errorf("ply %d: %w", i+1, err)
		}
	}
	return game, nil
}

func (g *Game) start() (chess.Position, error) {
	if g.Start.Occupied() != 0 {
		return g.Start, nil
	}
	start, _, err := g.Tags.start()
	return start, err
}

// Clone returns a copy that shares nothing with g.
func (g *Game) Clone() *Game {
	return &Game{slices.Clone(g.Tags), g.Start, g.clone(), g.Result}
}

func (l Line) clone() Line {
	l = Line{slices.Clone(l.Comments), slices.Clone(l.Moves), slices.Clone(l.Trailing)}
	for i := range l.Moves {
		m := &l.Moves[i]
		m.NAGs, m.Comments, m.Variations = slices.Clone(m.NAGs), slices.Clone(m.Comments), slices.Clone(m.Variations)
		for j, v := range m.Variations {
			m.Variations[j] = v.clone()
		}
	}
	return l
}

// Tag is a tag pair, such as [White "Tal, Mikhail"].
type Tag struct{ Name, Value string }

// Tags are a game's tag pairs, in order. Their methods ignore the case of names.
type Tags []Tag

func (t Tags) index(name string) int {
	return slices.IndexFunc(t, func(tag Tag) bool { return sameName(tag.Name, name) })
}

func sameName(a, b string) bool {
	return len(a) == len(b) && (a == b || a[0]|0x20 == b[0]|0x20 && strings.EqualFold(a, b))
}

// Get returns the value of the first tag with the given name, or "".
func (t Tags) Get(name string) string {
	if i := t.index(name); i >= 0 {
		return t[i].Value
	}
	return ""
}

// Set changes the first tag with the given name, or adds one.
func (t *Tags) Set(name, value string) {
	if i := t.index(name); i >= 0 {
		(*t)[i].Value = value
	} else {
		*t = append(*t, Tag{name, value})
	}
}

// Delete removes every tag with the given name.
func (t *Tags) Delete(name string) {
	*t = slices.DeleteFunc(*t, func(tag Tag) bool { return sameName(tag.Name, name) })
}

// start returns the position that the tags describe, and why any of its rights were dropped.
func (t Tags) start() (p chess.Position, dropped []error, err error) {
	chess960, err := t.isChess960()
	if err != nil {
		return p, nil, err
	}
	p = chess.Start()
	if fen := t.Get("FEN"); strings.TrimSpace(fen) != "" {
		if p, dropped, err = chess.ParseFENLenient(fen); err != nil {
			return p, nil, fmt.Errorf("FEN tag: %w", err)
		}
	} else if t.Get("SetUp") == "1" {
		dropped = []error{errNoFEN}
	}
	if chess960 {
		p = p.AsChess960()
	}
	return p, dropped, nil
}

func (t Tags) isChess960() (bool, error) {
	name := t.Get("Variant")
	if name == "" {
		return false, nil
	}
	letters := strings.Map(func(c rune) rune {
		if strings.ContainsRune(" -_/?", c) {
			return -1
		}
		return c
	}, strings.ToLower(name))
	switch letters {
	case "", "standard", "standardchess", "chess", "normal", "classical", "fromposition", "odds", "oddschess":
		return false, nil
	case "chess960", "960", "fischerandom", "fischerrandom", "fischerrandomchess", "frc", "dfrc", "wildfr",
		"freestyle", "freestylechess":
		return true, nil
	}
	return false, fmt.Errorf("%w %.40q: only standard chess and Chess960 are read", ErrVariant, name)
}
