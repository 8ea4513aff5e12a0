package perft

import (
	"context"
	"errors"
	"fmt"

	"github.com/framchess/fram/chess"
)

// Tally sums up the checking of a suite.
type Tally struct {
	Right, Wrong, Skipped int // counts
	Refused               int // positions that cannot be played from
	Nodes                 uint64
}

// Check verifies a case's counts of up to maxNodes, adds the results to tally and returns a note
// on whatever was amiss. The counts of a malformed FEN are wrong.
func (c *Counter) Check(ctx context.Context, test Case, maxNodes uint64, tally *Tally) (notes []string, err error) {
	where := fmt.Sprintf("line %d", test.Line)
	if test.ID != "" {
		where += fmt.Sprintf(" (%.60q)", test.ID)
	}
	pos, dropped, err := chess.ParseFENLenient(test.FEN)
	if errors.Is(err, chess.ErrInvalidPosition) {
		tally.Refused++
		return []string{fmt.Sprintf("%s: refused: %v", where, err)}, nil
	}
	if err != nil {
		tally.Wrong += len(test.Counts)
		return []string{fmt.Sprintf("%s: %v", where, err)}, nil
	}
	for _, reason := range dropped {
		notes = append(notes, fmt.Sprintf("%s: dropped a right: %v", where, reason))
	}
	for _, known := range test.Counts {
		if known.Nodes > maxNodes {
			tally.Skipped++
			continue
		}
		nodes, err := c.Count(ctx, pos, known.Depth)
		if err != nil {
			return notes, err
		}
		tally.Nodes += nodes
		if nodes == known.Nodes {
			tally.Right++
			continue
		}
		tally.Wrong++
		note := fmt.Sprintf("%s: depth %d gives %d nodes, want %d: %v", where, known.Depth, nodes, known.Nodes, pos)
		notes = append(notes, note)
	}
	return notes, nil
}
