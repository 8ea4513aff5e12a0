package diagram_test

import (
	"fmt"
	"strings"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/diagram"
)

func ExampleBoard() {
	board := diagram.Board{
		Position: chess.MustParseFEN("r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4"),
		Arrows:   []diagram.Arrow{{From: chess.H5, To: chess.F7, Color: diagram.Red}},
		Marks:    []diagram.Mark{{Square: chess.C4}},
		Size:     400,
		Label:    "White mates in one",
	}
	svg := board.SVG() // save it as mate.svg, or put it into a page
	first, _, _ := strings.Cut(svg, "\n")
	fmt.Println(first)
	// Output: <svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox="0 0 800 800" width="400" height="400" role="img" aria-label="White mates in one">
}

// A page of many boards holds the pieces' shapes once.
func ExamplePieces() {
	page := diagram.Pieces()
	for number := range 3 {
		start, _ := chess.Start960(number, number)
		page += diagram.Board{Position: start, SharedPieces: true}.SVG()
	}
	fmt.Println(strings.Count(page, `id="fram-king"`), "shape,", strings.Count(page, `href="#fram-king"`), "kings")
	// Output: 1 shape, 6 kings
}
