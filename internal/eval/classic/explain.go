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
			terms = append(terms, Term{Name: f.Term})
			sums = append(sums, f.Sum)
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
		t := &terms[i]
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
			t.Net = total.taper(trace.Phase) - score
		case Initiative:
			t.Net = sign*withInitiative(sign*score, t.Sides[leader].taper(trace.Phase)) - score
			t.Sides = [2]Pair{}
		case Scale:
			scale := t.Sides[leader].taper(trace.Phase)
			*t = Term{Name: "No way to win"}
			score = sign * spread(terms[:i], sign, scale)
			if trace.Drawn[leader] {
				t.Net = -score
			}
		}
		score += t.Net
	}
}

// spread applies the scaling of the lead to the terms that make it up, so that each shows what it is
// worth in the end. Sign is 1 if White leads, and else -1. It returns the scaled lead.
func spread(terms []Term, sign, scale int) int {
	lead := 0
	for _, t := range terms {
		lead += sign * t.Net
	}
	// A small lead would give a coarse factor.
	base := max(lead, ScaleOne)
	shrink := func(n int) int { return n * scaled(base, scale) / base }

	rest := sign * scaled(lead, scale)
	largest := &terms[0]
	for i := range terms {
		t := &terms[i]
		t.Net = shrink(t.Net)
		for c, earned := range t.Sides {
			t.Sides[c] = P(shrink(earned.Middle()), shrink(earned.End()))
		}
		rest -= t.Net
		if t.Net*t.Net > largest.Net*largest.Net {
			largest = t
		}
	}
	largest.Net += rest // what rounding lost
	return scaled(lead, scale)
}

// Meaning says in a few words what the term of that name weighs.
func Meaning(name string) string { return meanings[name] }

var meanings = map[string]string{
	"Material":          "More, or stronger, pieces and pawns",
	"Imbalance":         "Pieces that work well together",
	"Piece squares":     "Pieces and pawns on good squares",
	"King tropism":      "Pieces well placed around either king",
	"Mobility":          "More squares to move to",
	"Isolated pawns":    "Pawns with no neighbour to guard them",
	"Doubled pawns":     "Two pawns on one file",
	"Backward pawns":    "Pawns left behind by their neighbours",
	"Connected pawns":   "Pawns side by side, or guarding each other",
	"Pawn formation":    "The shape of the pawn chains",
	"Passed pawns":      "Pawns that no enemy pawn can stop",
	"Candidate passers": "Pawns that can become passed by a trade",
	"Hidden passers":    "Pawns that a sacrifice would set free",
	"King shelter":      "The pawns in front of the king",
	"Pawn storm":        "Pawns marching on the enemy king",
	"King activity":     "A king near the pawns, with room to move",
	"Outposts":          "Knights and bishops that no pawn can chase",
	"Minor pieces":      "Well-placed knights and bishops",
	"Bishop pair":       "Having both bishops",
	"Bad bishops":       "Bishops hemmed in by their own pawns",
	"Rooks":             "Rooks on open files or the seventh rank",
	"Threats":           "Attacks that would win something",
	"Hanging pieces":    "Pieces attacked and not defended",
	"Pins":              "Pieces tied to their king or queen",
	"Square control":    "Space, and squares held",
	"Tempo":             "Having the move",
	"King attack":       "Pieces and checks aimed at the king",
	"Initiative":        "How much play is left for the side ahead",
	"No way to win":     "The side ahead cannot force mate",
	"Bare king":         "A lone king, to be driven to the edge",
}
