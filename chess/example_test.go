package chess_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/framchess/fram/chess"
)

func ExampleGame() {
	game := chess.NewGame()
	for _, san := range []string{"f3", "e5", "g4", "Qh4"} {
		if err := game.PlaySAN(san); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game, game.Outcome())
	// Output: 1. f3 e5 2. g4 Qh4# 0-1 (checkmate)
}

func ExamplePosition_Moves() {
	pos := chess.MustParseFEN("5N2/7k/8/8/8/8/p7/4K3 b - - 0 1")
	for move := range pos.Moves() {
		fmt.Println(move, pos.SAN(move))
	}
	// Unordered output:
	// h7h8 Kh8
	// h7h6 Kh6
	// h7g7 Kg7
	// h7g8 Kg8
}

func ExamplePosition_ParseUCI() {
	_, err := chess.Start().ParseUCI("e2e5")
	fmt.Println(errors.Is(err, chess.ErrIllegalMove))
	fmt.Println(err)
	// Output:
	// true
	// illegal move e2e5: the pawn on e2 cannot move to e5
}

func ExamplePosition_Generate() {
	pos := chess.Start()
	var list chess.MoveList
	var next chess.Position
	paths := 0
	for _, move := range pos.Generate(&list, chess.AllMoves) {
		pos.MakeInto(&next, move)
		paths += next.CountMoves()
	}
	fmt.Println(paths)
	// Output: 400
}
