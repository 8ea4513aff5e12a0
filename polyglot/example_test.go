package polyglot_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/pgn"
	"github.com/framchess/fram/polyglot"
)

func Example() {
	book, err := polyglot.Open("book.bin")
	if err != nil {
		log.Fatal(err)
	}
	defer book.Close()
	move, err := book.Pick(chess.Start(), nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(move)
}

func ExampleKey() {
	fmt.Printf("%016x\n", polyglot.Key(chess.Start()))
	// Output: 463b96181691fc9c
}

// A book is made from three games, written, and read back.
func ExampleBuilder() {
	builder := polyglot.Builder{MaxPlies: 2}
	for _, text := range []string{"1. e4 e5 2. Nf3 1-0", "1. e4 c5 2. Nf3 1/2-1/2", "1. d4 d5 1/2-1/2"} {
		g, err := pgn.Parse(text)
		if err != nil {
			log.Fatal(err)
		}
		game, _ := g.Replay()
		if err := builder.Add(g.Start, game.Moves(), g.Result); err != nil {
			log.Fatal(err)
		}
	}
	var file bytes.Buffer
	if err := polyglot.Write(&file, builder.Records()); err != nil {
		log.Fatal(err)
	}

	book, err := polyglot.New(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		log.Fatal(err)
	}
	for node, err := range book.Walk(chess.Start(), 1) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(node.Line, node.Entries)
	}
	// Output:
	// [] [{e2e4 3 0} {d2d4 1 0}]
	// [e2e4] [{c7c5 1 0}]
	// [d2d4] [{d7d5 1 0}]
}

// A copy of a book without its rarest moves.
func ExampleBook_All() {
	book, err := polyglot.Open("book.bin")
	if err != nil {
		log.Fatal(err)
	}
	defer book.Close()
	var kept []polyglot.Record
	for record, err := range book.All() {
		if err != nil {
			log.Fatal(err)
		}
		if record.Weight >= 10 {
			kept = append(kept, record)
		}
	}
	var smaller bytes.Buffer
	if err := polyglot.Write(&smaller, kept); err != nil {
		log.Fatal(err)
	}
}

func ExampleRecord() {
	p := chess.MustParseFEN("4k3/8/8/8/8/8/8/4K2R w K - 0 1")
	castle, _ := p.ParseSAN("O-O")
	record, err := polyglot.NewRecord(p, polyglot.Entry{Move: castle, Weight: 5})
	fmt.Println(castle, "is stored as", record.Move(), err)
	// Output: e1g1 is stored as e1h1 <nil>
}
