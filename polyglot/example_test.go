package polyglot_test

import (
	"fmt"
	"log"

	"github.com/framchess/fram/chess"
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
