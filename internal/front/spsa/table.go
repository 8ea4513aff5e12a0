package spsa

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/uci"
)

// table is two engines that play each other. Tunables belong to a process, so each is one.
type table struct {
	engines [2]*uci.Engine
	nodes   uint64
	clock   *uci.Clock // at the start of a game; nil to play by nodes
}

// parseClock reads "2+0.02" or "10". It returns nil for "".
func parseClock(text string) (*uci.Clock, error) {
	if text == "" {
		return nil, nil
	}
	baseText, incrementText, hasIncrement := strings.Cut(text, "+")
	if !hasIncrement {
		incrementText = "0"
	}
	base, baseErr := time.ParseDuration(baseText + "s")
	increment, incrementErr := time.ParseDuration(incrementText + "s")
	if baseErr != nil || incrementErr != nil || base <= 0 || increment < 0 {
		return nil, fmt.Errorf("want a clock in seconds, such as 2+0.02, not %.20q", text)
	}
	return &uci.Clock{Remaining: [2]time.Duration{base, base}, Increment: [2]time.Duration{increment, increment}}, nil
}

func openTable(ctx context.Context, program string, nodes uint64, clock *uci.Clock) (*table, error) {
	first, err := uci.Start(ctx, program)
	if err != nil {
		return nil, err
	}
	second, err := uci.Start(ctx, program)
	if err != nil {
		_ = first.Close()
		return nil, err
	}
	return &table{[2]*uci.Engine{first, second}, nodes, clock}, nil
}

func (t *table) Close() error { return errors.Join(t.engines[0].Close(), t.engines[1].Close()) }

// playPair plays an opening with both colours, and returns the first engine's wins less its losses.
func (t *table) playPair(ctx context.Context, names []string, trial trial, opening chess.Position) (int, error) {
	for side, e := range t.engines {
		for i, name := range names {
			if err := e.SetOption(ctx, name, strconv.Itoa(trial.values[side][i])); err != nil {
				return 0, err
			}
		}
	}
	asWhite, err := t.play(ctx, [2]*uci.Engine{t.engines[0], t.engines[1]}, opening)
	if err != nil {
		return 0, err
	}
	asBlack, err := t.play(ctx, [2]*uci.Engine{t.engines[1], t.engines[0]}, opening)
	return asWhite - asBlack, err
}

// play returns 1 if White wins, -1 if Black does, and 0 for a draw.
func (t *table) play(ctx context.Context, players [2]*uci.Engine, opening chess.Position) (int, error) {
	for _, e := range players {
		if err := e.NewGame(ctx); err != nil {
			return 0, err
		}
	}
	limits := uci.Limits{Nodes: t.nodes}
	if t.clock != nil {
		limits = uci.Limits{Clock: new(*t.clock)}
	}
	game := chess.NewGameFrom(opening)
	var referee referee
	for !game.OutcomeWithClaims().Over() && game.Len() < maxPlies {
		mover := game.Position().Turn()
		sign := 1 - 2*int(mover)
		result, err := players[mover].Play(ctx, game, limits)
		if ctx.Err() != nil {
			return 0, ctx.Err() // the move was cut short
		}
		if err != nil {
			return 0, err
		}
		if clock := limits.Clock; clock != nil {
			if result.Elapsed > clock.Remaining[mover] {
				return -sign, nil
			}
			clock.Remaining[mover] += clock.Increment[mover] - result.Elapsed
		}
		if winner, over := referee.judge(game.Len(), sign*result.Score.Centipawns); over {
			return winner, nil
		}
		if err := game.Play(result.Move); err != nil {
			return 0, err
		}
	}
	return map[chess.Result]int{chess.WhiteWins: 1, chess.BlackWins: -1}[game.OutcomeWithClaims().Result], nil
}
