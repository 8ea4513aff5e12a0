package repertoire

import (
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/review"
)

// Habit is a move that the player makes in a position, by any order of moves.
type Habit struct {
	Opening string `json:"opening"`
	Record
	Sources []review.Source `json:"sources"`

	moves []chess.Move // of its first game, up to and with the move
}

type habitKey struct {
	position uint64
	move     chess.Move
}

func (r *Repertoire) addHabits(source review.Source, game *chess.Game, opening string, result chess.Result, player chess.Color) {
	moves := game.Moves()
	var counted []*Habit // a repetition within one game is no habit
	for ply := int(player); ply < len(moves); ply += 2 {
		p := game.PositionAt(ply)
		key := habitKey{p.Key(), moves[ply]}
		h := r.index[key]
		if h == nil {
			h = &Habit{Opening: opening, moves: moves[:ply+1]}
			r.index[key] = h
			r.habits = append(r.habits, h)
		}
		if !slices.Contains(counted, h) {
			h.add(result, player)
			h.Sources = append(h.Sources, source)
			counted = append(counted, h)
		}
	}
}

// Habits returns the moves that were played in at least so many games.
func (r *Repertoire) Habits(games int) []*Habit {
	return slices.DeleteFunc(slices.Clone(r.habits), func(h *Habit) bool { return h.Games < games })
}

// Play returns the game before the move, and the move.
func (h *Habit) Play() (*chess.Game, chess.Move) {
	game := chess.NewGame()
	last := len(h.moves) - 1
	for _, m := range h.moves[:last] {
		_ = game.Play(m) // they have been played before
	}
	return game, h.moves[last]
}

// Mistake is a habit that a review marks.
type Mistake struct {
	Habit
	Line string      `json:"line"` // that leads to the move
	Move review.Move `json:"move"`
}

// Judge takes the verdict on a habit's move, and keeps it if it is bad.
func (r *Repertoire) Judge(h *Habit, verdict *review.Move) {
	if verdict.Judgement != "" {
		game, _ := h.Play()
		r.Mistakes = append(r.Mistakes, Mistake{Habit: *h, Line: game.String(), Move: *verdict})
	}
}
