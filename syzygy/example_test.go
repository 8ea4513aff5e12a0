package syzygy_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/syzygy"
)

func Example() {
	tables, err := syzygy.Open("syzygy/3-4-5")
	if err != nil {
		log.Print(err) // the good tables are open all the same
	}
	defer tables.Close()

	p := chess.MustParseFEN("8/8/8/4k3/8/8/8/R3K3 w - - 0 80")
	if ranking, ok := tables.RankMoves(&p, syzygy.RankOptions{}); ok {
		best := ranking.Moves[0]
		fmt.Println(p.SAN(best.Move), best.Result, best.DTZ)
	}
}

func ExampleTables_ProbeWDL() {
	var tables syzygy.Tables // empty; Open fills one
	for _, fen := range []string{"8/8/8/4k3/8/8/8/R3K3 w - -", "8/8/8/4k3/8/8/8/R3K3 w Q -"} {
		switch result, err := tables.ProbeWDL(chess.MustParseFEN(fen)); {
		case errors.Is(err, syzygy.ErrMissing), errors.Is(err, syzygy.ErrCorrupt):
			fmt.Println("download it:", err)
		case err != nil:
			fmt.Println(err)
		default:
			fmt.Println(result)
		}
	}
	// Output:
	// download it: missing Syzygy table: KRvK.rtbw
	// no Syzygy table holds a position with castling rights
}
