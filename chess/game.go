package chess

import (
	"iter"
	"slices"
)

// Game is a starting position and the moves played from it. The zero Game is ready to play from the
// standard start. It lets play go on after a draw by the rules, as real games often do, but not
// after an ending that was declared, such as by [Game.Resign].
type Game struct {
	positions []Position // before each move, and after the last; empty in the zero Game
	moves     []Move
	declared  Outcome // an ending that the board does not show
}

// NewGame returns a game at the standard starting position.
func NewGame() *Game { return &Game{} }

// NewGameFrom returns a game that starts at p.
func NewGameFrom(p Position) *Game { return &Game{positions: []Position{p}} }

// Clone returns a copy that shares nothing with g.
func (g *Game) Clone() *Game {
	return &Game{slices.Clone(g.positions), slices.Clone(g.moves), g.declared}
}

// Len returns the number of plies played.
func (g *Game) Len() int { return len(g.moves) }

// Position returns the current position.
func (g *Game) Position() Position { return g.PositionAt(g.Len()) }

// Current returns a pointer to a copy of the current position, on which every method can be called.
func (g *Game) Current() *Position { return new(g.Position()) }

// PositionAt returns the position after the given number of plies, which must be from 0 to Len.
func (g *Game) PositionAt(ply int) Position {
	if ply == 0 && len(g.positions) == 0 {
		return start
	}
	return g.positions[ply]
}

// Moves returns a copy of the moves played.
func (g *Game) Moves() []Move { return slices.Clone(g.moves) }

// All yields each move with the position that it was played in.
func (g *Game) All() iter.Seq2[Position, Move] {
	return func(yield func(Position, Move) bool) {
		for i, m := range g.moves {
			if !yield(g.positions[i], m) {
				return
			}
		}
	}
}

// Play plays m, or returns why it is illegal and changes nothing.
func (g *Game) Play(m Move) error {
	p := g.Position()
	return g.record(p.resolve(m))
}

// PlayUCI plays a move as [Position.ParseUCI] reads it.
func (g *Game) PlayUCI(text string) error { return g.record(g.Position().ParseUCI(text)) }

// PlaySAN plays a move as [Position.ParseSAN] reads it.
func (g *Game) PlaySAN(text string) error { return g.record(g.Position().ParseSAN(text)) }

// Pass plays a null move, which is recorded as NoMove.
func (g *Game) Pass() error {
	_, err := g.Position().Pass()
	return g.record(NoMove, err)
}

func (g *Game) record(m Move, err error) error {
	if g.declared.Over() {
		return g.checkOpen()
	}
	if err != nil {
		return err
	}
	p := g.Position()
	if len(g.positions) == 0 {
		g.positions = append(g.positions, p)
	}
	p.apply(m)
	g.positions = append(g.positions, p)
	g.moves = append(g.moves, m)
	return nil
}

// Undo takes back the last move and returns it. It reports false at the start of the game. Either
// way it takes back a declared ending.
func (g *Game) Undo() (Move, bool) {
	g.declared = Outcome{}
	n := len(g.moves)
	if n == 0 {
		return NoMove, false
	}
	m := g.moves[n-1]
	g.positions, g.moves = g.positions[:n], g.moves[:n-1]
	return m, true
}

// Repetitions returns how often the current position has stood on the board, this time included.
func (g *Game) Repetitions() int { return 1 + g.countEarlier(g.Current(), g.Len()) }

// countEarlier returns how often p, which stands after the given number of plies, stood before.
func (g *Game) countEarlier(p *Position, ply int) (count int) {
	for i := ply - 2; i >= max(0, ply-p.HalfmoveClock()); i -= 2 {
		if then := &g.positions[i]; then.key == p.key && then.board == p.board {
			count++
		}
	}
	return count
}

// String returns the moves as numbered SAN.
func (g *Game) String() string { return g.PositionAt(0).FormatLine(g.moves) }
