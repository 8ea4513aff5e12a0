package mate

import (
	"cmp"
	"context"
	"slices"

	"github.com/framchess/fram/chess"
)

// Play is what follows a key. Each line ends in mate, by the quickest attack and the longest defence.
type Play struct {
	Threat     []chess.Move   // what would follow if the defender could pass; nil for a check or a zugzwang
	Variations [][]chess.Move // one for each defence, the longest first
}

// Explain returns the play after a key of a problem whose mate in the given number of moves has been
// proved. When defending, the key is NoMove. It reports false if ctx ends first.
func (s *Solver) Explain(ctx context.Context, p Problem, key chess.Move, mate int) (Play, bool) {
	w, after, left := s.follow(ctx, p, key, mate)
	var play Play
	if passed, err := after.Pass(); err == nil && left > 0 {
		play.Threat = w.attackLine(passed, left)
	}
	for m := range after.Moves() {
		next := after
		next.Make(m)
		play.Variations = append(play.Variations, append([]chess.Move{m}, w.attackLine(next, left)...))
	}
	slices.SortStableFunc(play.Variations, func(a, b []chess.Move) int { return cmp.Compare(len(b), len(a)) })
	return play, !w.halted
}

// MainLine is the key and the longest of its variations. It may stop short of the mate if ctx ends.
func (s *Solver) MainLine(ctx context.Context, p Problem, key chess.Move, mate int) []chess.Move {
	w, after, left := s.follow(ctx, p, key, mate)
	return append([]chess.Move{key}, w.defenceLine(after, left)...)
}

func (s *Solver) follow(ctx context.Context, p Problem, key chess.Move, mate int) (w *prover, after chess.Position, left int) {
	p.MaxNodes = 0
	w = newProver(s.newAttempt(ctx, p))
	after = p.Position
	if p.Defending {
		return w, after, mate
	}
	after.Make(key)
	return w, after, mate - 1
}

// attackLine returns nil if the mover has no mate within n moves.
func (w *prover) attackLine(p chess.Position, n int) []chess.Move {
	length, key := w.attack(&p, n, 0)
	if length == 0 || w.halted {
		return nil
	}
	p.Make(key)
	return append([]chess.Move{key}, w.defenceLine(p, length-1)...)
}

// defenceLine is for a mover who can hold out for exactly n moves.
func (w *prover) defenceLine(p chess.Position, n int) []chess.Move {
	for m := range p.Moves() {
		if n == 1 || w.refutes(&p, m, n-1, 0) && !w.halted {
			p.Make(m)
			return append([]chess.Move{m}, w.attackLine(p, n)...)
		}
	}
	return nil
}
