package eco_test

import (
	"fmt"
	"log"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/eco"
)

// A game that begins as an English Opening, transposes, and then leaves the named lines.
func ExampleOfGame() {
	game := chess.NewGame()
	for _, move := range []string{"c4", "e6", "Nc3", "Nf6", "d4", "Bb4", "h4"} {
		if err := game.PlaySAN(move); err != nil {
			log.Fatal(err)
		}
	}
	opening, _ := eco.OfGame(game)
	fmt.Println(opening)
	fmt.Println(opening.Line)
	// Output:
	// E20 Nimzo-Indian Defense
	// 1. d4 Nf6 2. c4 e6 3. Nc3 Bb4
}

func ExampleOpening() {
	p := chess.MustParseFEN("r1bqk1nr/pppp1ppp/2n5/2b1p3/1PB1P3/5N2/P1PP1PPP/RNBQK2R b KQkq - 0 4")
	if opening, ok := eco.Lookup(p); ok {
		fmt.Printf("%s / %s / %s\n", opening.Code, opening.Family(), opening.Variation())
	}
	// Output: C51 / Italian Game / Evans Gambit
}
