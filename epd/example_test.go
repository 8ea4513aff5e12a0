package epd_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/epd"
)

func ExampleReader() {
	const suite = `7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; id "back rank";`
	for record, err := range epd.NewReader(strings.NewReader(suite)).All() {
		if err != nil {
			log.Fatal(err)
		}
		best, err := record.Moves("bm")
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(record.Text("id"), best)
	}
	// Output: back rank [a1a8]
}

func ExampleWriter() {
	record := epd.Record{Position: chess.Start()}
	record.Set("bm", "e4", "d4")
	record.Set("id", "start")
	if err := epd.NewWriter(os.Stdout).Write(record); err != nil {
		log.Fatal(err)
	}
	// Output: rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm e4 d4; id "start";
}
