package tune

import "github.com/framchess/fram/internal/classic"

// startingWeights are the textbook piece values, and round guesses that make each kind of thing good
// or bad. A weight stays near its start only where the games say little about it.
func startingWeights() *classic.Weights {
	both := func(n int) classic.Pair { return classic.P(n, n) }
	w := &classic.Weights{
		Material:   [5]classic.Pair{both(200), both(600), both(600), both(1000), both(1800)},
		BishopPair: both(50), Tempo: both(20), ScaleWrongCorner: both(-100),
	}
	for piece, usual := range [4]int{4, 6, 7, 12} {
		for n := range w.Mobility[piece] {
			w.Mobility[piece][n] = both(30 * (min(n, 2*usual) - usual) / usual)
		}
		w.DangerAttacker[piece] = both(20)
		for mover := range w.DangerSafeCheck {
			w.DangerSafeCheck[mover][piece] = [2]classic.Pair{both(100), both(150)}
		}
	}
	for rank := 1; rank < 7; rank++ {
		for edge := range w.Passed {
			w.Passed[edge][rank] = both(5 * rank * rank)
		}
		w.Unstoppable[rank], w.Hidden[rank] = classic.P(0, 200), both(50)
	}
	return w
}

// centre changes no score. Each man uses exactly one entry of some tables, so their averages can move
// into its material value. That leaves terms that read as better or worse than usual, and lets the
// lazy exit leave some out.
func (v *vector) centre(seen *[classic.Count]float64) {
	var w classic.Weights
	level := func(into *classic.Pair, tables ...[]classic.Pair) {
		var middle, end, uses float64
		for _, table := range tables {
			for i := range table {
				at := w.Index(&table[i])
				middle, end, uses = middle+seen[at]*float64(v[at].middle), end+seen[at]*float64(v[at].end), uses+seen[at]
			}
		}
		mean := pair{float32(middle / max(uses, 1)), float32(end / max(uses, 1))}
		for _, table := range tables {
			for i := range table {
				if at := w.Index(&table[i]); seen[at] > 0 {
					v[at] = pair{v[at].middle - mean.middle, v[at].end - mean.end}
				}
			}
		}
		if into != nil {
			at := w.Index(into)
			v[at] = pair{v[at].middle + mean.middle, v[at].end + mean.end}
		}
	}
	for t := range w.Material {
		level(&w.Material[t], w.Square[0][t][:], w.Square[1][t][:])
		level(&w.Material[t], w.NearOwnKing[t][:])
		level(&w.Material[t], w.NearEnemyKing[t][:])
	}
	for piece := range w.Mobility {
		level(&w.Material[piece+1], w.Mobility[piece][:])
		level(&w.Material[piece+1], w.SafeMoves[piece][:])
	}
	// Both sides use these once, so their averages cancel.
	level(nil, w.Square[0][5][:], w.Square[1][5][:])
	level(nil, w.PawnCount[:])
}
