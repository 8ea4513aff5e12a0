package engine_test

import (
	"context"
	"fmt"
	"log"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
	"github.com/framchess/fram/pgn"
)

func Example() {
	e, err := engine.New()
	if err != nil {
		log.Fatal(err)
	}
	position := chess.MustParseFEN("5r1k/6pp/7N/3Q4/8/8/5PPP/6K1 w - - 0 1")
	result, err := e.SearchPosition(context.Background(), position, engine.Limits{Depth: 10})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Score, position.FormatLine(result.Lines[0].Moves))
	// Output: #2 1. Qg8+ Rxg8 2. Nf7#
}

func ExampleEngine_SetOption() {
	e, err := engine.New()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(e.SetOption("multipv", "3"))
	fmt.Println(e.SetOption("Threads", "0"))
	// Output:
	// <nil>
	// bad value "0" for Threads: want a whole number from 1 to 1024
}

func ExampleNewWith() {
	e, err := engine.NewWith(engine.Config{Hash: 4, MultiPV: 3, Profile: engine.Amundsen})
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()
	result, err := e.SearchPosition(context.Background(), chess.Start(), engine.Limits{Depth: 5})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(result.Lines), "lines at depth", result.Depth)
	// Output: 3 lines at depth 5
}

func ExampleEngine_Configure() {
	e, err := engine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()
	config := e.Config()
	config.Threads = 2
	fmt.Println(e.Configure(config), e.Config().Threads)
	config.Contempt = 500
	fmt.Println(e.Configure(config))
	// Output:
	// <nil> 2
	// bad value "500" for Contempt: want a whole number from -100 to 100
}

func ExampleEngine_Analyze() {
	e, err := engine.New()
	if err != nil {
		log.Fatal(err)
	}
	defer e.Close()
	_, err = e.Analyze(context.Background(), chess.NewGame(), engine.Limits{Depth: 2}, func(info engine.Info) {
		for _, line := range info.Lines {
			fmt.Println("depth", line.Depth, line.Bound)
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// depth 1 exact
	// depth 2 exact
}

func ExampleScore_Eval() {
	var move pgn.Move
	move.SetEval(engine.Score{Centipawns: 35}.Eval(chess.Black))
	fmt.Println(move.Command("eval"))
	// Output: -0.35
}

func ExampleScoreOf() {
	blackToMove := chess.MustParseFEN("k7/8/1K6/8/8/8/8/7R b - - 0 1")
	score := engine.ScoreOf(pgn.Eval{Mate: 1, IsMate: true}, blackToMove)
	fmt.Println(score, score.Loss)
	// Output: #-1 1000
}
