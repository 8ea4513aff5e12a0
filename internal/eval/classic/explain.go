package classic

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/endgame"
)

// Term is one line of an explanation.
type Term struct {
	Name  string
	Sides [2]Pair // what each side earns; zero for a term that adjusts the whole sum
	Net   int     // the effect on the score, from White's side
}

// Explain returns the terms, whose Net values add up to the score from White's side, and the phase.
// Every position has the same list of terms.
func Explain(p *chess.Position) (terms []Term, phase int) {
	var trace Trace
	weighed := trace.Fill(p)
	var sums []Sum
	termOf := make([]int, 0, Count)
	for _, f := range Fields() {
		if len(terms) == 0 || terms[len(terms)-1].Name != f.Term {
			terms, sums = append(terms, Term{Name: f.Term}), append(sums, f.Sum)
		}
		for range f.End - f.Start {
			termOf = append(termOf, len(terms)-1)
		}
	}
	for _, u := range trace.Uses {
		terms[termOf[u.Weight]].Sides[u.Side] += w.All()[u.Weight] * Pair(u.Count)
	}
	bareKing := Term{Name: "Bare king"}
	if weighed {
		settle(terms, sums, &trace)
	} else {
		score, _ := endgame.BareKing(p)
		bareKing.Net = score * (1 - 2*int(p.Turn()))
	}
	return append(terms, bareKing), trace.Phase
}

// settle works out each term's effect from the sums of its weights.
func settle(terms []Term, sums []Sum, trace *Trace) {
	var total Pair
	score := 0
	for i := range terms {
		t, after := &terms[i], 0
		leader, sign := chess.White, 1
		if score < 0 {
			leader, sign = chess.Black, -1
		}
		switch sums[i] {
		case Danger:
			t.Sides = [2]Pair{dangerScore(t.Sides[0]), dangerScore(t.Sides[1])}
			fallthrough
		case Linear:
			// Tapering the running sum, not each term, keeps the total exact.
			total += t.Sides[chess.White] - t.Sides[chess.Black]
			after = total.taper(trace.Phase)
		case Initiative:
			after = sign * withInitiative(sign*score, t.Sides[leader].taper(trace.Phase))
			t.Sides = [2]Pair{}
		case Scale:
			after = sign * scaled(sign*score, t.Sides[leader].taper(trace.Phase)) * one(!trace.Drawn[leader])
			t.Sides = [2]Pair{}
		}
		t.Net, score = after-score, after
	}
}
