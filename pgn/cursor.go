package pgn

import (
	"fmt"

	"github.com/framchess/fram/chess"
)

// cursor is a line being read. Its last move is made only when another follows, because a variation
// starts from the position before it.
type cursor struct {
	line   *Line // nil if the moves are only checked
	ply    int   // twice the number of the move that is due, and 1 more if it is Black's
	last   chess.Move
	behind bool  // the last move is still to be made
	early  []NAG // ChessBase writes some glyphs, such as "better is", before a variation's first move

	// The fast path has a form of the position to itself. Only the one that was used last is current.
	onBoard  bool
	board    board
	position chess.Position
}

func newCursor(line *Line, start *chess.Position) cursor {
	return cursor{line: line, ply: ply(start), position: *start}
}

// variation returns a cursor that stands before the last move.
func (c *cursor) variation(line *Line) cursor {
	return cursor{line: line, ply: c.ply - 1, onBoard: c.onBoard, board: c.board, position: c.position}
}

func (c *cursor) nextNumber() int { return c.ply / 2 }

// catchUp makes position the one in which the next move is played.
func (c *cursor) catchUp() {
	switch {
	case c.onBoard:
		c.catchUpBoard()
		c.position = c.board.position(c.nextNumber())
	case c.behind:
		c.position.Make(c.last)
	}
	c.behind = false
	c.onBoard = false
}

// catchUpBoard is catchUp for the fast path.
func (c *cursor) catchUpBoard() {
	switch {
	case !c.onBoard:
		c.catchUp()
		c.board.load(&c.position)
		c.onBoard = true
	case c.behind:
		c.board.make(c.last)
		c.behind = false
	}
}

func (c *cursor) add(m chess.Move) {
	c.last = m
	c.behind = true
	c.ply++
	if c.line != nil {
		c.keep(m)
	}
}

// keep fills the move in where it stands, which is much faster than copying a whole one there.
func (c *cursor) keep(m chess.Move) {
	c.line.Moves = append(c.line.Moves, Move{})
	kept := &c.line.Moves[len(c.line.Moves)-1]
	kept.Move = m
	if c.early != nil {
		kept.NAGs, c.early = c.early, nil
	}
}

func (c *cursor) play(text string) (err error) {
	c.catchUp()
	m := chess.NoMove
	if isNullMove(text) {
		_, err = c.position.Pass()
	} else {
		m, err = c.position.ParseSAN(text)
	}
	if err == nil {
		c.add(m)
	}
	return err
}

// blame names the move that is due.
func (c *cursor) blame(err error) error {
	return fmt.Errorf("%s's move %d: %w", [2]string{"White", "Black"}[c.ply&1], c.nextNumber(), err)
}
