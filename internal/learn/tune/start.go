package tune

import (
	"reflect"

	"github.com/framchess/fram/internal/eval/classic"
)

// startingWeights are the textbook piece values, and round guesses that make each kind of thing good
// or bad. A weight stays near its start only where the games say little about it.
func startingWeights() *classic.Weights {
	both := func(n int) classic.Pair { return classic.P(n, n) }
	w := &classic.Weights{
		Material:   [5]classic.Pair{both(200), both(600), both(600), both(1000), both(1800)},
		BishopPair: both(50), Tempo: both(20), ScaleWrongCorner: both(-100),
	}
	for edge := range 4 {
		for i := range 2 {
			w.Isolated[i][edge], w.Doubled[i][edge] = both(-15), both(-25)
		}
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

// centre changes no score in the data. Each man uses exactly one entry of some tables, so their averages can move
// into its material value. That leaves terms that read as better or worse than usual, and lets the
// lazy exit leave some out.
func (v *vector) centre(seen *[classic.Count]float64) {
	var w classic.Weights
	// The tables are pointers to arrays in w.
	level := func(into *classic.Pair, tables ...any) {
		var used []int
		var middle, end, uses float64
		for _, table := range tables {
			t := reflect.ValueOf(table)
			first := w.Index((*classic.Pair)(t.UnsafePointer()))
			for i := first; i < first+int(t.Elem().Type().Size()/reflect.TypeFor[classic.Pair]().Size()); i++ {
				if seen[i] > 0 {
					used = append(used, i)
					middle += seen[i] * float64(v[i].middle)
					end += seen[i] * float64(v[i].end)
					uses += seen[i]
				}
			}
		}
		mean := pair{float32(middle / max(uses, 1)), float32(end / max(uses, 1))}
		for _, i := range used {
			v[i] = pair{v[i].middle - mean.middle, v[i].end - mean.end}
		}
		if into != nil {
			i := w.Index(into)
			v[i] = pair{v[i].middle + mean.middle, v[i].end + mean.end}
		}
	}
	for t := range w.Material {
		level(&w.Material[t], &w.Square[0][t], &w.Square[1][t])
	}
	for _, table := range []any{&w.PawnNearOwnKing, &w.PawnNearEnemyKing, &w.PawnByOwnKing, &w.PawnByEnemyKing, &w.Neighbour, &w.Opponent, &w.Facing} {
		level(&w.Material[0], table)
	}
	for piece := range w.Mobility {
		for _, table := range []any{&w.NearOwnKing[piece], &w.NearEnemyKing[piece], &w.Mobility[piece], &w.SafeMoves[piece]} {
			level(&w.Material[piece+1], table)
		}
	}
	// Both sides use these equally often, so their averages cancel.
	level(nil, &w.Square[0][5], &w.Square[1][5])
	for _, table := range []any{&w.Shelter, &w.Storm, &w.Castling, &w.KingToOwnPawn, &w.KingToWeakPawn, &w.KingMoves} {
		level(nil, table)
	}
}
