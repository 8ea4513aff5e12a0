package classic

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/eval/endgame"
)

// Use says that a side earns a weight Count times.
type Use struct {
	Weight int // its place in Weights.All
	Count  int
	Side   chess.Color
}

// Trace is all that the evaluation finds in a position, whatever the weights. It holds the initiative
// and the scale of both sides, since the weights decide which is ahead.
type Trace struct {
	Uses  []Use
	Phase int
	Drawn [2]bool // the side cannot win

	board board[traced]
}

// Fill traces p, reusing the Trace's memory. It reports false for a position that the weights have no
// part in: one with a bare king.
func (t *Trace) Fill(p *chess.Position) bool {
	t.Uses = t.Uses[:0]
	b := &t.board
	for c := range b.sides {
		b.sides[c].log = b.sides[c].log[:0]
	}
	b.load(p)
	material, pawns := b.scoreMaterial(materialKey(p)), b.scorePawns()
	b.basics(p, &material, &pawns)
	t.Phase = b.phase
	if _, ok := endgame.BareKing(p); ok {
		return false
	}
	b.activity(p)
	for c := range b.sides {
		us, them := &b.sides[c], &b.sides[1-c]
		us.initiative(them)
		_, t.Drawn[c] = us.scale(them, p)
		for _, l := range us.log {
			t.Uses = append(t.Uses, Use{w.Index(l.weight), l.count, us.color})
		}
	}
	return true
}
