package pgn_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/pgn"
)

func ExampleReader() {
	const file = `[White "Fool"]
1. f3 e5 2. g4?? (2. e4) Qh4# 0-1

[White "Typo"]
1. e5 *`
	for game, err := range pgn.NewReader(strings.NewReader(file)).All() {
		if err != nil {
			fmt.Println(err)
			continue
		}
		played, _ := game.Replay()
		fmt.Println(game.Tags.Get("White"), played.Outcome())
	}
	// Output:
	// Fool 0-1 (checkmate)
	// line 5: game 2: White's move 1: illegal move e5: no such white pawn can move to e5
}

func ExampleWrite() {
	played := chess.NewGame()
	if err := played.PlaySAN("e4"); err != nil {
		log.Fatal(err)
	}
	game := pgn.NewGame(played)
	game.Tags.Set("White", "Fram")
	game.Moves[0].SetEval(pgn.Eval{Centipawns: 30})
	if err := pgn.Write(os.Stdout, game); err != nil {
		log.Fatal(err)
	}
	// Output:
	// [Event "?"]
	// [Site "?"]
	// [Date "????.??.??"]
	// [Round "?"]
	// [White "Fram"]
	// [Black "?"]
	// [Result "*"]
	//
	// 1. e4 {[%eval 0.30]} *
}
