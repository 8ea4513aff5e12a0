// Match plays two UCI engines against each other on a clock, and prints the games as PGN.
//
//	go run ./examples/match -games 10 -time 10s -increment 100ms fram stockfish > match.pgn
package main

import (
	"context"
	"flag"
	"log"
	"os"
	"time"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/pgn"
	"github.com/framchess/fram/uci"
)

var (
	games     = flag.Int("games", 2, "how many games to play; the colours alternate")
	allowance = flag.Duration("time", 10*time.Second, "each side's time")
	increment = flag.Duration("increment", 100*time.Millisecond, "what each move adds to it")
)

// play starts the engines anew, so that one that hangs or dies forfeits only this game.
func play(ctx context.Context, programs [2]string) (*pgn.Game, error) {
	var engines [2]*uci.Engine
	for side, program := range programs {
		engine, err := uci.Start(ctx, program)
		if err != nil {
			return nil, err
		}
		defer engine.Close()
		engines[side] = engine
	}
	game := chess.NewGame()
	clock := uci.Clock{Remaining: [2]time.Duration{*allowance, *allowance}, Increment: [2]time.Duration{*increment, *increment}}
	var moves []pgn.Move
	var err error
	for err == nil && !game.Outcome().Over() {
		side := game.Position().Turn()
		answer, failure := engines[side].Play(ctx, game, uci.Limits{Clock: &clock})
		switch {
		case failure != nil:
			log.Printf("%s forfeits: %v", programs[side], failure)
			err = game.Forfeit(side)
		case answer.Elapsed > clock.Remaining[side]:
			err = game.TimeOut(side)
		default:
			clock.Remaining[side] += *increment - answer.Elapsed
			move := pgn.Move{Move: answer.Move}
			move.SetClock(clock.Remaining[side])
			if answer.HasScore {
				move.SetEval(answer.Score.Eval(side))
			}
			moves = append(moves, move)
			err = game.Play(answer.Move)
		}
		if err == nil && game.OutcomeWithClaims().Termination.IsClaimed() {
			err = game.ClaimDraw()
		}
	}
	record := pgn.NewGame(game)
	record.Moves = moves
	record.Tags.Set("White", engines[chess.White].Name())
	record.Tags.Set("Black", engines[chess.Black].Name())
	return record, err
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 2 {
		log.Fatal("usage: match [-games N] [-time 10s] [-increment 100ms] ENGINE ENGINE")
	}
	var points [2]float64
	for round := range *games {
		white, black := round%2, 1-round%2
		game, err := play(context.Background(), [2]string{flag.Arg(white), flag.Arg(black)})
		if err != nil {
			log.Fatal(err)
		}
		if err := pgn.Write(os.Stdout, game); err != nil {
			log.Fatal(err)
		}
		points[white] += game.Result.Score(chess.White)
		points[black] += game.Result.Score(chess.Black)
	}
	log.Printf("%s %g, %s %g", flag.Arg(0), points[0], flag.Arg(1), points[1])
}
