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

func ExampleReader_lenient() {
	reader := pgn.NewReader(strings.NewReader(`[Time Control "600"]` + "\n1. e4 e5 2. Sf3 Sc6 3. Lc4 *"))
	reader.Lenient = true
	reader.Warn = func(e *pgn.Error) { fmt.Println(e) }
	game, err := reader.Read()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Replay())
	// Output:
	// line 1: game 1: read "[Time Control \"600\"]" as the tag TimeControl
	// line 1: game 1: read the piece letters as German
	// 1. e4 e5 2. Nf3 Nc6 3. Bc4 <nil>
}

func ExampleWriter() {
	game, err := pgn.Parse("1. e4 $5 {bold} (1. d4) e5 *")
	if err != nil {
		log.Fatal(err)
	}
	w := pgn.NewWriter(os.Stdout)
	w.Symbols = true
	w.OmitVariations = true
	if err := w.Write(game); err != nil {
		log.Fatal(err)
	}
	// Output:
	// [Event "?"]
	// [Site "?"]
	// [Date "????.??.??"]
	// [Round "?"]
	// [White "?"]
	// [Black "?"]
	// [Result "*"]
	//
	// 1. e4!? {bold} 1... e5 *
}

func ExampleGame() {
	game, err := pgn.Parse(`[Termination "time forfeit"] 1. e4 d5?! 2. exd5 1-0`)
	if err != nil {
		log.Fatal(err)
	}
	for position, m := range game.All() {
		fmt.Printf("%s %v %t\n", position.SAN(m.Move), m.NAGs, position.IsCapture(m.Move))
	}
	fmt.Println(game.Outcome())
	// Output:
	// e4 [] false
	// d5 [?!] false
	// exd5 [] true
	// 1-0 (timeout) <nil>
}

func ExampleTree() {
	tree := pgn.NewTree(chess.Start())
	for _, text := range []string{"1. e4 e5 2. Nf3", "1. e4 c5 {sharp}"} {
		game, err := pgn.Parse(text)
		if err != nil {
			log.Fatal(err)
		}
		if err := tree.Merge(game); err != nil {
			log.Fatal(err)
		}
	}
	_, moves, _ := strings.Cut(tree.String(), "\n\n")
	fmt.Print(moves)
	// Output: 1. e4 e5 (1... c5 {sharp}) 2. Nf3 *
}

func ExampleNode() {
	root := pgn.NewTree(chess.Start()).Root
	for _, line := range [][]string{{"e4", "e5"}, {"e4", "c5", "Nf3"}, {"f3"}} {
		if _, err := root.AddSAN(line...); err != nil {
			log.Fatal(err)
		}
	}
	root.FindSAN("e4", "c5").PromoteToMain()
	root.FindSAN("f3").Delete()
	for node := range root.Next().All() {
		fmt.Println(node, node.Position().Turn(), node.IsMainLine())
	}
	// Output:
	// 1. e4 black true
	// 1. e4 c5 white true
	// 1. e4 c5 2. Nf3 black true
	// 1. e4 e5 white false
}

func ExampleComments() {
	comments := pgn.Comments{"Threatens mate. [%clk 0:02:55] [%cal Rh5f7]"}
	fmt.Println(comments.Clock())
	fmt.Println(comments.Arrows(), comments.Text())
	comments.SetMarks(pgn.Mark{Square: chess.F7, Color: pgn.Yellow})
	fmt.Println(comments[0])
	// Output:
	// 2m55s true
	// [{h5 f7 red}] Threatens mate.
	// [%csl Yf7]
}
