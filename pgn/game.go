// Package pgn reads and writes Portable Game Notation: tags, nested variations, comments, glyphs,
// set-up positions, Chess960 and null moves.
//
// A [Reader] takes PGN as people really save it, one game at a time in constant memory, and goes on
// after a broken game. [Write] gives the standard's export format, which reads back as the same game,
// and a [Writer] has options. A [Game] has the shape of the text; its [Tree] is for walking and editing.
package pgn

import (
	"errors"
	"fmt"
	"iter"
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

// NewGame returns the moves of g, with no annotations, and with its result if it has ended. An
// ending by time, forfeit or adjudication also gives a Termination tag.
func NewGame(g *chess.Game) *Game {
	outcome := g.Outcome()
	game := &Game{Start: g.PositionAt(0), Line: NewLine(g.Moves()), Result: outcome.Result}
	switch outcome.Termination {
	case chess.Timeout:
		game.Tags.Set("Termination", "time forfeit")
	case chess.Forfeit:
		game.Tags.Set("Termination", "rules infraction")
	case chess.Adjudication:
		game.Tags.Set("Termination", "adjudication")
	}
	return game
}

// NewLine returns a line of moves with no annotations.
func NewLine(moves []chess.Move) Line {
	var line Line
	for _, m := range moves {
		line.Moves = append(line.Moves, Move{Move: m})
	}
	return line
}

// Replay plays the main line, and leaves the game open for more moves. It cannot fail for a game as
// a Reader returned it, unless that is a diagram.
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

// Outcome returns how the game ended: as the last position shows, or else by its result and its
// Termination tag. Where those do not tell, a win is by resignation, and a draw is by a claim if one
// holds and otherwise by agreement. [chess.Game.End] gives it to a replayed game.
func (g *Game) Outcome() (chess.Outcome, error) {
	played, err := g.Replay()
	if err != nil {
		return chess.Outcome{}, err
	}
	if onBoard := played.Outcome(); onBoard.Over() || g.Result == chess.NoResult {
		return onBoard, nil
	}
	tag := strings.ToLower(g.Tags.Get("Termination"))
	how := chess.Resignation
	switch {
	case strings.Contains(tag, "time forfeit"), strings.Contains(tag, "on time"), strings.Contains(tag, "timeout"):
		how = chess.Timeout
	case strings.Contains(tag, "adjudicat"):
		how = chess.Adjudication
	case g.Result == chess.Draw && played.OutcomeWithClaims().Over():
		how = played.OutcomeWithClaims().Termination
	case g.Result == chess.Draw:
		how = chess.Agreement
	case strings.Contains(tag, "infraction"), strings.Contains(tag, "abandon"), strings.Contains(tag, "forfeit"):
		how = chess.Forfeit
	}
	return chess.Outcome{Result: g.Result, Termination: how}, nil
}

// All yields each move of the main line with the position that it is played in, and allocates
// nothing. It stops before an illegal move, which a game from a Reader cannot have.
func (g *Game) All() iter.Seq2[chess.Position, *Move] {
	return func(yield func(chess.Position, *Move) bool) {
		p, err := g.start()
		if err != nil {
			return
		}
		for i := range g.Moves {
			m, err := legalize(&p, g.Moves[i].Move)
			if err != nil || !yield(p, &g.Moves[i]) {
				return
			}
			p.Make(m)
		}
	}
}

// IsDiagram reports whether g has no moves, and a FEN tag whose position could not be played, such as
// one with no kings. Studies use those as illustrations. See [Reader.KeepDiagrams].
func (g *Game) IsDiagram() bool {
	if len(g.Moves) > 0 {
		return false
	}
	_, err := g.start()
	return errors.Is(err, chess.ErrInvalidPosition)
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
		m.NAGs = slices.Clone(m.NAGs)
		m.Comments = slices.Clone(m.Comments)
		m.Variations = slices.Clone(m.Variations)
		for j, v := range m.Variations {
			m.Variations[j] = v.clone()
		}
	}
	return l
}

// lastComments returns where a comment at the end of the line so far belongs.
func (l *Line) lastComments() *[]string {
	if l == nil {
		return nil
	}
	if len(l.Moves) == 0 {
		return &l.Comments
	}
	m := &l.Moves[len(l.Moves)-1]
	if len(m.Variations) == 0 {
		return &m.Comments
	}
	return &m.Variations[len(m.Variations)-1].Trailing
}
