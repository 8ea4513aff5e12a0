// Explorer shows which moves were played in a position, and how they scored.
//
//	go run ./examples/explorer games.pgn e4 c5
package main

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"os"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/pgn"
)

const depth = 30 // plies

// branch counts the games in which a move was played, by their result.
type branch struct {
	move    chess.Move
	games   int
	results [4]int
}

// tree holds the branches of each position by its key, so that transpositions meet.
type tree map[uint64][]branch

func (t tree) add(game *pgn.Game) {
	plies := 0
	for position, m := range game.All() {
		branches := t[position.Key()]
		i := slices.IndexFunc(branches, func(b branch) bool { return b.move == m.Move })
		if i < 0 {
			i = len(branches)
			branches = append(branches, branch{move: m.Move})
			t[position.Key()] = branches
		}
		branches[i].games++
		branches[i].results[game.Result]++
		plies++
		if plies == depth {
			break
		}
	}
}

func build(games io.Reader) tree {
	t := tree{}
	reader := pgn.NewReader(games)
	reader.Mode = pgn.MainLine
	reader.ReuseGame = true
	for game, err := range reader.All() {
		if err != nil {
			log.Print(err)
			continue
		}
		t.add(game)
	}
	return t
}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: explorer FILE.pgn [MOVE...]")
	}
	line := chess.NewGame()
	for _, san := range os.Args[2:] {
		if err := line.PlaySAN(san); err != nil {
			log.Fatal(err)
		}
	}
	file, err := os.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	t := build(file)

	fmt.Println(len(t), "positions")
	branches := t[line.Position().Key()]
	slices.SortStableFunc(branches, func(a, b branch) int { return cmp.Compare(b.games, a.games) })
	for _, b := range branches {
		fmt.Printf("%-7s %6d  +%d =%d -%d\n", line.Position().SAN(b.move), b.games,
			b.results[chess.WhiteWins], b.results[chess.Draw], b.results[chess.BlackWins])
	}
}
