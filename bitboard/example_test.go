package bitboard_test

import (
	"fmt"

	"github.com/framchess/fram/bitboard"
)

func ExampleSet() {
	pawns := bitboard.Of(bitboard.A2, bitboard.E4, bitboard.H7)
	for s := range (pawns.North() &^ bitboard.Rank8).Squares() {
		fmt.Println(s)
	}
	// Output:
	// a3
	// e5
}

func ExampleSquare() {
	s := bitboard.E2
	fmt.Println(s.File(), s.Rank(), s.FlipRank(), s.Distance(bitboard.H8))
	// Output: 4 1 e7 6
}

func ExampleCounter() {
	var counts bitboard.Counter
	counts.Add(bitboard.FileE)
	counts.Add(bitboard.Rank4)
	fmt.Println(counts.At(bitboard.E1), counts.AtLeast(2).First())
	// Output: 1 e4
}
