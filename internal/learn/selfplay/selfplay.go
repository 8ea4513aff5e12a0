// Package selfplay makes training games: their openings, their adjudication and their files, and a
// Player that uses the engine on the CPU. Package gpuplay has the Player for a GPU.
package selfplay

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
	"github.com/framchess/fram/internal/learn/games"
)

// The rules of adjudication. Scores are on the search's scale, and must hold for that many plies in a row.
const (
	MaxPlies = 400 // after the opening; then the game is drawn

	WinScore, WinPlies   = 2000, 5
	DrawScore, DrawPlies = 12, 12
	DrawFrom             = 62 // plies after the opening
)

// A move's search begins no iteration after its nodes, and stops at HardFactor times as many.
const (
	HardFactor = 4
	MaxNodes   = 100_000_000
)

// Player plays many games at once.
type Player interface {
	Name() string

	// Play plays the source's openings until none is left, ctx ends or report fails, and returns nil,
	// ctx's error or report's. When ctx ends, games in play go on in the next call, with that call's
	// network. Calls of report do not overlap.
	Play(ctx context.Context, network *nnue.Network, source *Source, report func(Report) error) error

	Close() error
}

// Report is what has happened since the last one.
type Report struct {
	Games            []*games.Game
	Nodes, Positions int64 // searched, in unfinished games too
}

// Record is a game from its opening on, checked move by move against the rules.
type Record struct {
	opening *Opening
	board   *chess.Game
	game    games.Game

	winning, level int // plies in a row; winning is negative for Black
}

// NewRecord starts a game.
func NewRecord(o *Opening) *Record {
	return &Record{opening: o, board: chess.NewGameFrom(o.Position), game: games.Game{Start: o.Start, Moves: slices.Clone(o.Moves)}}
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
	r.game.Moves, r.game.Scores = append(r.game.Moves, index), append(r.game.Scores, stored(score))
	switch {
	case score >= WinScore:
		r.winning = max(r.winning, 0) + 1
	case score <= -WinScore:
		r.winning = min(r.winning, 0) - 1
	default:
		r.winning = 0
	}
	if r.level++; max(score, -score) > DrawScore || len(r.game.Scores) < DrawFrom {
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

// stored returns a score as a file keeps it, so that a game is the same before and after saving.
func stored(score int) int16 {
	return int16(math.Round(float64(min(max(score, -games.MaxScore), games.MaxScore))/games.ScoreStep)) * games.ScoreStep
}
