package openbench

import (
	"fmt"

	"github.com/framchess/fram/internal/search"
)

// SPSAInputs returns a line for each tunable as OpenBench's form takes it: name, type, value, minimum,
// maximum, final step and final learning rate. It returns none unless built with the spsa tag.
func SPSAInputs() (lines []string) {
	for _, t := range search.Tunables() {
		step := max(float64(t.Max-t.Min)/20, 0.5)
		lines = append(lines, fmt.Sprintf("%s, int, %d, %d, %d, %g, 0.002", t.Name, *t.Value, t.Min, t.Max, step))
	}
	return lines
}
