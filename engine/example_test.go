package engine_test

import (
	"context"
	"fmt"
	"log"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/engine"
)

func Example() {
	e, err := engine.New()
	if err != nil {
		log.Fatal(err)
	}
	position := chess.MustParseFEN("5r1k/6pp/7N/3Q4/8/8/5PPP/6K1 w - - 0 1")
	result, err := e.Search(context.Background(), chess.NewGameFrom(position), engine.Limits{Depth: 10})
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
