package uci_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/uci"
)

// An engine plays both sides of a game on a clock.
func ExampleEngine() {
	ctx := context.Background()
	e, err := uci.Start(ctx, "stockfish")
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()

	game := chess.NewGame()
	clock := &uci.Clock{Remaining: [2]time.Duration{10 * time.Second, 10 * time.Second}}
	for !game.OutcomeWithClaims().Over() {
		result, err := e.Play(ctx, game, uci.Limits{Clock: clock})
		if errors.Is(err, uci.ErrHung) || errors.Is(err, uci.ErrExited) || errors.Is(err, uci.ErrBadMove) {
			fmt.Println(e.Name(), "forfeits:", err)
			return
		}
		if err != nil {
			log.Fatal(err)
		}
		position := game.Position()
		clock.Remaining[position.Turn()] -= result.Elapsed
		if err := game.Play(result.Move); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game, game.OutcomeWithClaims())
}

// Three lines, printed as they deepen, for five seconds.
func ExampleEngine_Analyze() {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	e, err := uci.Start(ctx, "stockfish")
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()
	if err := e.SetOption(ctx, "MultiPV", "3"); err != nil {
		log.Fatal(err)
	}

	position := chess.Start()
	result, err := e.Analyze(ctx, chess.NewGameFrom(position), uci.Limits{}, func(info uci.Info) {
		if len(info.Moves) > 0 {
			fmt.Println(info.Depth, info.Rank, info.Score, position.FormatLine(info.Moves))
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("best:", position.SAN(result.Move))
}

func ExampleScore() {
	score := uci.Score{Centipawns: 35} // from a search with Black to move
	fmt.Println(score, score.Eval(chess.Black).Centipawns)
	// Output: +0.35 -35
}
