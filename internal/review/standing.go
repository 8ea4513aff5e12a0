package review

import (
	"fmt"
	"slices"
)

// standings are the words for a position, from lost to won.
var standings = [...]string{"a lost", "a clearly worse", "a slightly worse", "an equal", "a slightly better", "a clearly better", "a winning"}

const equalStanding = 3

func standingOf(chances float64) int {
	i, _ := slices.BinarySearch([]float64{100 - wonChances, 32, 44, 56, 68, wonChances}, chances)
	return i
}

// describeSlip puts a fall in winning chances into words.
func describeSlip(before, after float64) string {
	from, to := standingOf(before), standingOf(after)
	switch {
	case from != to && to > equalStanding:
		sizes := [...]string{4: "slight", "clear", "winning"}
		return fmt.Sprintf("shrinks a %s advantage to a %s one", sizes[from], sizes[to])
	case from != to:
		return fmt.Sprintf("turns %s position into %s one", standings[from], standings[to])
	case from > equalStanding:
		return "gives back part of the advantage"
	case from < equalStanding:
		return "gives up more ground"
	}
	return "gives up some ground"
}
