// Evaluate prints each FEN of its input with a network's raw score, which no command shows.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/nnue"
)

func main() {
	network, err := nnue.Load(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		p, err := chess.ParseFEN(lines.Text())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s;%d\n", lines.Text(), network.Evaluate(&p))
	}
}
