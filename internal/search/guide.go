package search

import (
	"context"

	"github.com/framchess/fram/internal/eval/endgame"
)

// followGuide keeps only the root moves that Fram's own distances rank highest. Several lines are left
// alone: their order must be that of their scores.
func (r *run) followGuide(ctx context.Context) {
	if !r.Tablebases.Guided || r.Lines > 1 || !endgame.Guides(&r.root) {
		return
	}
	// Working out the distances may take half of a move's time, and as many moves as it needs.
	hasTime := func() bool { return ctx.Err() == nil && r.timer.elapsed() < r.timer.limit/2 }
	repeated := hasRepeated(r.game)
	ranked := r.guide.RankMoves(&r.root, r.moves, repeated, hasTime)
	r.timer.prepay()
	if ranked == nil {
		return
	}
	if repeated {
		rankRepetitions(r.game, ranked)
	}
	r.keepRanked(ranked)
}

// prepay counts the time so far toward the limit, but leaves the search its whole target. It comes before arm.
func (t *timer) prepay() {
	spent := t.elapsed()
	if t.limit != forever {
		t.limit -= spent
	}
	if t.target != forever {
		t.target += spent
	}
}
