package review

import (
	"fmt"
	"math"
)

// Tally sums up moves. Forced ones are left out.
type Tally struct {
	Moves        int     `json:"moves"`
	Accuracy     float64 `json:"accuracy"` // 0 if there are no moves
	Inaccuracies int     `json:"inaccuracies"`
	Mistakes     int     `json:"mistakes"`
	Blunders     int     `json:"blunders"`

	squaredLoss float64
}

// Add works from the root mean square of the losses, so that easy moves do not hide a blunder.
func (t *Tally) Add(m *Move) {
	if m.Forced {
		return
	}
	t.Moves++
	t.squaredLoss += m.Loss * m.Loss
	t.Accuracy = accuracy(math.Sqrt(t.squaredLoss / float64(t.Moves)))
	switch m.Judgement {
	case Inaccuracy:
		t.Inaccuracies++
	case Mistake:
		t.Mistakes++
	case Blunder:
		t.Blunders++
	}
}

// String returns text such as "91.2% accuracy, 2 inaccuracies, 1 mistake, 0 blunders".
func (t Tally) String() string {
	if t.Moves == 0 {
		return "no moves"
	}
	return fmt.Sprintf("%.1f%% accuracy, %s, %s, %s", t.Accuracy,
		Count(t.Inaccuracies, "inaccuracy", "inaccuracies"),
		Count(t.Mistakes, "mistake", "mistakes"), Count(t.Blunders, "blunder", "blunders"))
}

// Count returns n with the noun that fits it.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
