package engine

import (
	"fmt"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/polyglot"
)

// BookMove is a move of the opening book.
type BookMove struct {
	Move   chess.Move
	Weight int // it is played in proportion to this
}

// BookMoves returns the moves that the BookFile option's book has in p, the heaviest first.
func (e *Engine) BookMoves(p chess.Position) (moves []BookMove) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.book == nil {
		return nil
	}
	entries, err := e.book.Lookup(p)
	e.dropBookOn(err)
	for _, entry := range entries {
		moves = append(moves, BookMove{entry.Move, entry.Weight})
	}
	return moves
}

func (e *Engine) openBook(path string) (err error) {
	var book *polyglot.Book
	if path != "" {
		book, err = polyglot.Open(path)
		if err != nil {
			return err
		}
	}
	e.closeBook()
	e.book = book
	return nil
}

func (e *Engine) closeBook() {
	if e.book != nil {
		_ = e.book.Close() // it was only read
		e.book = nil
	}
}

func (e *Engine) dropBookOn(err error) {
	if err != nil {
		e.say(fmt.Sprintf("playing on without the book %s: %v", e.bookFile, err))
		e.closeBook()
	}
}

// bookMove returns the move to play from the book, or NoMove to search.
func (e *Engine) bookMove(p chess.Position, limits Limits) (m chess.Move) {
	if !e.ownBook || e.book == nil || limits.Analysis || limits.Mate != 0 {
		return chess.NoMove
	}
	var err error
	if e.bookChoice == "Best" {
		m, err = e.book.Best(p)
	} else {
		m, err = e.book.Pick(p, nil)
	}
	e.dropBookOn(err)
	if err != nil || len(limits.Moves) > 0 && !slices.Contains(limits.Moves, m) {
		return chess.NoMove
	}
	return m
}
