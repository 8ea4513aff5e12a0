package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/sys/testenv"
	"github.com/framchess/fram/uci"
)

var fastGames = flag.Int("fast.games", 0, "how many games TestFastGames plays; it needs two idle cores")

// timeControl gives each side base for every so many moves, or for the game.
type timeControl struct {
	base, increment time.Duration
	moves           int
}

var fastClocks = []timeControl{
	{base: 600 * time.Millisecond},
	{base: 400 * time.Millisecond, increment: 4 * time.Millisecond},
	{base: 200 * time.Millisecond, increment: 12 * time.Millisecond},
	{base: 400 * time.Millisecond, moves: 40},
}

// Games are played to their end. Half are Chess960, and one engine of the two has tablebases.
func TestFastGames(t *testing.T) {
	if *fastGames == 0 {
		t.Skip("give -fast.games N")
	}
	fram, tables := testenv.Build(t, "cmd/fram"), testenv.Shared(t, "data/syzygy/3-4")
	for seed, kind := range []struct {
		name            string
		percent, boards int
		timed, ponders  bool
	}{
		{name: "Nodes", percent: 96, boards: 2},
		{name: "Clocks", percent: 3, boards: 2, timed: true},
		{name: "Pondering", percent: 1, boards: 1, timed: true, ponders: true},
	} {
		t.Run(kind.name, func(t *testing.T) {
			for board := range kind.boards {
				t.Run(fmt.Sprint(board), func(t *testing.T) {
					t.Parallel()
					rng := rand.New(rand.NewPCG(uint64(seed), uint64(board)))
					players := [2]*player{newPlayer(t, fram, tables), newPlayer(t, fram, "")}
					games := max(*fastGames*kind.percent/100/kind.boards, 1)
					for range games {
						s := sitting{game: randomOpening(t, rng), nodes: 1 + rng.Uint64N(600), ponders: kind.ponders}
						if kind.timed {
							s.nodes, s.control = 0, fastClocks[rng.IntN(len(fastClocks))]
						}
						if err := s.play(t.Context(), players); err != nil {
							t.Errorf("%+v: %v at ply %d, %v", s.control, err, s.game.Len(), s.game.Position())
						}
						players[0], players[1] = players[1], players[0]
					}
					t.Logf("%d games, %d ponder hits", games, players[0].hits+players[1].hits)
				})
			}
		})
	}
}

func randomOpening(t *testing.T, rng *rand.Rand) *chess.Game {
	start := chess.Start()
	if rng.IntN(2) == 0 {
		var err error
		if start, err = chess.Start960(rng.IntN(960), rng.IntN(960)); err != nil {
			t.Fatal(err)
		}
	}
	game := chess.NewGameFrom(start)
	for game.Len() < 4 && !game.OutcomeWithClaims().Over() {
		moves := game.Position().LegalMoves()
		if err := game.Play(moves[rng.IntN(len(moves))]); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

// sitting is one game and its limits.
type sitting struct {
	game    *chess.Game
	nodes   uint64 // 0 to play by the clock
	control timeControl
	ponders bool
	left    [2]time.Duration
	made    [2]int
}

func (s *sitting) limits(mover chess.Color) uci.Limits {
	if s.nodes > 0 {
		return uci.Limits{Nodes: s.nodes}
	}
	clock := uci.Clock{Remaining: s.left, Increment: [2]time.Duration{s.control.increment, s.control.increment}}
	if s.control.moves > 0 {
		clock.MovesToGo = s.control.moves - s.made[mover]%s.control.moves
	}
	return uci.Limits{Clock: &clock}
}

func (s *sitting) play(ctx context.Context, players [2]*player) error {
	s.left = [2]time.Duration{s.control.base, s.control.base}
	for _, p := range players {
		defer p.stopPondering()
		if err := p.NewGame(ctx); err != nil {
			return err
		}
	}
	for !s.game.OutcomeWithClaims().Over() {
		mover := s.game.Position().Turn()
		begun := time.Now()
		result, err := players[mover].answer(ctx, s.game, s.limits(mover))
		if err != nil {
			return err
		}
		if err := s.pressClock(mover, time.Since(begun)); err != nil {
			return err
		}
		if err := s.game.Play(result.Move); err != nil {
			return err
		}
		if hoped := s.game.Clone(); s.ponders && hoped.Play(result.Ponder) == nil {
			players[mover].ponder(ctx, hoped, s.limits(mover))
		}
	}
	return nil
}

func (s *sitting) pressClock(mover chess.Color, spent time.Duration) error {
	if s.nodes == 0 && spent > s.left[mover] {
		return fmt.Errorf("lost on time, spending %v of %v", spent, s.left[mover])
	}
	s.left[mover] += s.control.increment - spent
	s.made[mover]++
	if s.control.moves > 0 && s.made[mover]%s.control.moves == 0 {
		s.left[mover] += s.control.base
	}
	return nil
}

// player is an engine that may be thinking on the opponent's time.
type player struct {
	*uci.Engine
	hits int

	hoped  *chess.Game // nil unless it is pondering
	hit    chan struct{}
	cancel context.CancelFunc
	done   chan error
	result uci.Result
}

func newPlayer(t *testing.T, program, tables string) *player {
	e, err := uci.Start(context.Background(), program)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = e.Close() })
	if err := e.SetOption(t.Context(), "SyzygyPath", tables); err != nil {
		t.Fatal(err)
	}
	return &player{Engine: e, done: make(chan error)}
}

func (p *player) ponder(ctx context.Context, hoped *chess.Game, limits uci.Limits) {
	ctx, p.cancel = context.WithCancel(ctx)
	p.hoped, p.hit = hoped, make(chan struct{})
	limits.Ponder = p.hit
	go func() {
		var err error
		p.result, err = p.Play(ctx, hoped, limits)
		p.done <- err
	}()
}

func (p *player) stopPondering() {
	if p.hoped != nil {
		p.cancel()
		<-p.done // a crash will show in the next call
		p.hoped = nil
	}
}

func (p *player) answer(ctx context.Context, game *chess.Game, limits uci.Limits) (uci.Result, error) {
	if p.hoped == nil || p.hoped.Position() != game.Position() {
		p.stopPondering()
		return p.Play(ctx, game, limits)
	}
	close(p.hit)
	err := <-p.done
	p.cancel()
	p.hoped = nil
	p.hits++
	return p.result, err
}
