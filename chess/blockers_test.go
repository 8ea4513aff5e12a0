package chess

import "testing"

// Only the rotated builds can fail this: they keep their occupancies move by move.
func TestBlockersFollowTheMoves(t *testing.T) {
	check := func(p *Position) {
		var empty Position
		if p.blockers() != empty.blockers().toggled(p.Occupied()) {
			t.Fatalf("the blockers are out of step in\n%s", p.Diagram())
		}
	}
	for _, p := range samples() {
		for _, m := range p.LegalMoves() {
			undo := p.Make(m)
			check(&p)
			p.Unmake(undo)
			check(&p)
		}
	}
}
