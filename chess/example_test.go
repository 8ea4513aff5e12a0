package chess_test

import (
	"encoding/json"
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

func ExamplePosition() {
	pos := chess.MustParseFEN("4k3/8/8/1B6/8/2n5/8/4K2R b K - 0 1")
	fmt.Println(pos.Turn(), pos.InCheck(), pos.PieceAt(chess.C3))
	for s := range pos.Attackers(chess.Black, chess.B5).Squares() {
		fmt.Println(s, pos.IsCapture(chess.NewMove(s, chess.B5)))
	}
	fmt.Println(chess.Start().Turn(), chess.NewGame().Position().InCheck())
	// Output:
	// black true n
	// c3 true
	// white false
}

func ExamplePosition_Pinner() {
	pos := chess.MustParseFEN("4k3/8/2n5/1B6/8/8/8/4K3 b - - 0 1")
	fmt.Println(pos.Pinner(chess.C6))
	// Output: b5 true
}

func ExampleMove() {
	move := chess.NewMove(chess.G1, chess.F3)
	fmt.Println(move, move.To(), chess.Start().SAN(move), chess.Start().GivesCheck(move))
	// Output: g1f3 f3 Nf3 false
}

func ExampleSetup() {
	odds := chess.Start().Setup()
	fmt.Println(odds.Put(chess.NoPiece, chess.A1).Position())

	var ending chess.Setup
	ending.Put(chess.WhiteKing, chess.E1).Put(chess.BlackKing, chess.E8).Put(chess.WhitePawn, chess.A2, chess.B2)
	ending.Turn = chess.Black
	fmt.Println(ending.Position())
	// Output:
	// rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1 <nil>
	// 4k3/8/8/8/8/8/PP6/4K3 b - - 0 1 <nil>
}

func ExampleOutcome() {
	game := chess.NewGameFrom(chess.MustParseFEN("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"))
	if err := game.TimeOut(chess.White); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Outcome()) // a bare king cannot win on time
	// Output: 1/2-1/2 (timeout)
}

func ExampleRecord() {
	game := chess.NewGameFrom(chess.MustParseFEN("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"))
	if err := game.PlaySAN("e4"); err != nil {
		log.Fatal(err)
	}
	text, _ := json.Marshal(game.Record())
	fmt.Println(string(text))

	var record chess.Record
	if err := json.Unmarshal(text, &record); err != nil {
		log.Fatal(err)
	}
	fmt.Println(record.Game())
	// Output:
	// {"version":1,"start":"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1","moves":["e2e4"],"result":"*"}
	// 1. e4 <nil>
}
