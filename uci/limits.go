package uci

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/framchess/fram/chess"
)

// Limits says when a search ends: at the first limit reached, or when its context ends. A zero field
// sets no limit. Not every engine honours Nodes, Mate or Moves.
type Limits struct {
	Depth    int
	Nodes    uint64
	Mate     int // stop on finding a mate in this many moves
	MoveTime time.Duration
	Clock    *Clock

	// Moves, if not empty, are the only moves to choose among. Each must be legal.
	Moves []chess.Move

	// Ponder, if not nil, means that the search runs on the opponent's time, and that the game's last
	// move is only expected. Close it when they play that move. If they play another, end the context.
	Ponder <-chan struct{}
}

// Clock is the time that both sides have left. The engine decides how much of it to spend.
type Clock struct {
	Remaining [2]time.Duration // by chess.Color
	Increment [2]time.Duration
	MovesToGo int // to the next time control; 0 if the time must last the game
}

func (l Limits) isEndless() bool {
	return l.Depth == 0 && l.Nodes == 0 && l.Mate == 0 && l.MoveTime == 0 && l.Clock == nil
}

// allowance returns the longest that the search should take, if the limits say.
func (l Limits) allowance(mover chess.Color) (longest time.Duration, ok bool) {
	if l.Clock == nil {
		return l.MoveTime, l.MoveTime > 0
	}
	longest = max(l.Clock.Remaining[mover], 0)
	if l.MoveTime > 0 {
		longest = min(longest, l.MoveTime)
	}
	return longest, true
}

// checked returns the limits with castling spelt as p spells it.
func (l Limits) checked(p chess.Position) (Limits, error) {
	if l.Depth < 0 || l.Mate < 0 || l.MoveTime < 0 {
		return l, errors.New("a limit is negative")
	}
	l.Moves = slices.Clone(l.Moves)
	for i, m := range l.Moves {
		legal, err := p.ParseUCI(m.String())
		if err != nil {
			return l, err
		}
		l.Moves[i] = legal
	}
	return l, nil
}

// milliseconds is at least 1, since engines take a time of 0 for no limit.
func milliseconds(d time.Duration) int64 { return max(d.Milliseconds(), 1) }

func (l Limits) command() string {
	var text strings.Builder
	add := func(wanted bool, parts ...any) {
		if wanted {
			for _, part := range parts {
				fmt.Fprint(&text, " ", part)
			}
		}
	}
	add(l.Ponder != nil, "ponder")
	if c := l.Clock; c != nil {
		add(true, "wtime", milliseconds(c.Remaining[chess.White]))
		add(true, "btime", milliseconds(c.Remaining[chess.Black]))
		add(c.Increment[chess.White] > 0, "winc", milliseconds(c.Increment[chess.White]))
		add(c.Increment[chess.Black] > 0, "binc", milliseconds(c.Increment[chess.Black]))
		add(c.MovesToGo > 0, "movestogo", c.MovesToGo)
	}
	add(l.Depth > 0, "depth", l.Depth)
	add(l.Nodes > 0, "nodes", l.Nodes)
	add(l.Mate > 0, "mate", l.Mate)
	add(l.MoveTime > 0, "movetime", milliseconds(l.MoveTime))
	add(l.isEndless(), "infinite")
	// Last, because Stockfish and others take the rest of the line for moves.
	add(len(l.Moves) > 0, "searchmoves")
	for _, m := range l.Moves {
		add(true, m)
	}
	return "go" + text.String()
}

// positionCommand gives the game's moves too, so that the engine can see repetitions.
func positionCommand(game *chess.Game) string {
	// The protocol has no null move in this direction, so begin after the last.
	moves := game.Moves()
	first := len(moves)
	for first > 0 && moves[first-1] != chess.NoMove {
		first--
	}

	var text strings.Builder
	switch start := game.PositionAt(first); {
	case start.IsChess960():
		text.WriteString("position fen " + start.ShredderFEN())
	case start.FEN() == chess.StartFEN:
		text.WriteString("position startpos")
	default:
		text.WriteString("position fen " + start.FEN())
	}
	if first < len(moves) {
		text.WriteString(" moves")
	}
	for _, m := range moves[first:] {
		text.WriteString(" " + m.String())
	}
	return text.String()
}
