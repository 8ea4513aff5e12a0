// Repertoire merges the games of PGN files into one game with variations, the most played first.
//
//	go run ./examples/repertoire -plies 16 sicilian.pgn french.pgn > black.pgn
package main

import (
	"flag"
	"log"
	"os"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/pgn"
)

// repertoire is a tree, and how many main lines pass through each of its nodes.
type repertoire struct {
	tree  *pgn.Tree
	games map[*pgn.Node]int
}

func (r repertoire) add(game *pgn.Game, plies int) error {
	tree, err := game.Tree()
	if err != nil {
		return err
	}
	for node := range tree.Root.All() {
		if node.Ply() > plies {
			node.Delete()
		}
	}
	if err := r.tree.Merge(tree.Game()); err != nil {
		return err
	}
	ours := r.tree.Root.FindPosition(game.Start)
	for node := range tree.Root.MainLine() {
		ours = ours.Find(node.Move())
		r.games[ours]++
		r.rank(ours)
	}
	return nil
}

// rank moves a node ahead of the siblings that fewer games have chosen.
func (r repertoire) rank(node *pgn.Node) {
	for _, sibling := range node.Parent().Children() {
		if sibling == node {
			return
		}
		if r.games[sibling] < r.games[node] {
			node.Promote()
		}
	}
}

func (r repertoire) addFile(path string, plies int) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	reader := pgn.NewReader(file)
	reader.Lenient = true
	for game, err := range reader.All() {
		if err == nil {
			err = r.add(game, plies)
		}
		if err != nil {
			log.Printf("%s: left out a game: %v", path, err)
		}
	}
	return nil
}

func main() {
	log.SetFlags(0)
	plies := flag.Int("plies", 24, "how much of each line to keep")
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("usage: repertoire [-plies N] FILE.pgn...")
	}
	r := repertoire{pgn.NewTree(chess.Start()), map[*pgn.Node]int{}}
	r.tree.Tags.Set("Event", "Repertoire")
	for _, path := range flag.Args() {
		if err := r.addFile(path, *plies); err != nil {
			log.Fatal(err)
		}
	}
	if err := pgn.Write(os.Stdout, r.tree.Game()); err != nil {
		log.Fatal(err)
	}
}
