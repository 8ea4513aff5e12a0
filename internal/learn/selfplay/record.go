package selfplay

import (
	"fmt"
	"math"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/learn/games"
)

// Record is a game from its opening on, checked move by move against the rules.
type Record struct {
	opening *Opening
	board   *chess.Game
	game    games.Game

	winning, level int // plies in a row; winning is negative for Black
}

// NewRecord starts a game. Repetitions and runs of scores count from here, even if an earlier run began it.
func NewRecord(o *Opening) *Record {
	game := games.Game{Start: o.Start, Moves: slices.Clone(o.Moves), Scores: slices.Clone(o.Scores)}
	return &Record{opening: o, board: chess.NewGameFrom(o.Position), game: game}
}

// Position returns the position after the last move.
func (r *Record) Position() chess.Position { return r.board.Position() }

// Add plays a move, whose score is from White's side.
func (r *Record) Add(m chess.Move, score int) error {
	p := r.Position()
	index, err := games.MoveIndex(&p, m)
	if err != nil {
		return err
	}
	r.game.Moves = append(r.game.Moves, index)
	r.game.Scores = append(r.game.Scores, stored(score))
	switch {
	case score >= WinScore:
		r.winning = max(r.winning, 0) + 1
	case score <= -WinScore:
		r.winning = min(r.winning, 0) - 1
	default:
		r.winning = 0
	}
	r.level++
	if max(score, -score) > DrawScore || len(r.game.Scores) < DrawFrom {
		r.level = 0
	}
	return r.board.Play(m)
}

// adjudication returns the result that the scores or the game's length call for, if any.
func (r *Record) adjudication() chess.Result {
	switch byScore := !r.opening.PlayOut; {
	case byScore && r.winning >= WinPlies:
		return chess.WhiteWins
	case byScore && r.winning <= -WinPlies:
		return chess.BlackWins
	case byScore && r.level >= DrawPlies, len(r.game.Scores) >= MaxPlies:
		return chess.Draw
	}
	return chess.NoResult
}

// result returns how the game has ended, by the rules of chess or else by adjudication, if it has.
func (r *Record) result() chess.Result {
	if outcome := r.board.OutcomeWithClaims(); outcome.Over() {
		return outcome.Result
	}
	return r.adjudication()
}

// Finish returns the game, if the result that a player claims for it is right. The rules of chess
// overrule an adjudication that fell on the same move.
func (r *Record) Finish(claimed chess.Result) (*games.Game, error) {
	r.game.Result = r.result()
	if claimed == chess.NoResult || (claimed != r.game.Result && claimed != r.adjudication()) {
		return nil, fmt.Errorf("the result %v is wrong for %v", claimed, r.Position())
	}
	return &r.game, nil
}

// Pause returns the opening from which the game can go on.
func (r *Record) Pause() (*Opening, error) {
	g := r.game
	if r.result() != chess.NoResult { // a GPU sees mate only as its next search starts
		g.Moves = g.Moves[:len(g.Moves)-1]
		g.Scores = g.Scores[:len(g.Scores)-1]
	}
	return goOn(&g, r.opening.PlayOut)
}

// stored returns a score as a file keeps it, so that a game is the same before and after saving.
func stored(score int) int16 {
	score = min(max(score, -games.MaxScore), games.MaxScore)
	return int16(math.Round(float64(score)/games.ScoreStep)) * games.ScoreStep
}
