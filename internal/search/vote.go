package search

import (
	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search/hashtable"
)

// elect picks the Lazy SMP worker to believe. Each votes for its move, with more weight for depth and
// for a high score; a proven win overrules the vote.
func (r *run) elect() *worker {
	best := r.workers[0]
	if r.sharing || r.lines > 1 || r.limits.Depth > 0 || len(r.workers) == 1 || best.completed == 0 {
		return best
	}
	var voters []*worker
	lowest := infinity
	for _, w := range r.workers {
		if w.completed > 0 {
			voters = append(voters, w)
			lowest = min(lowest, w.roots[0].score)
		}
	}
	votes := map[chess.Move]int64{}
	for _, w := range voters {
		votes[w.roots[0].move] += int64((w.roots[0].score - lowest + 20) * w.completed)
	}
	for _, w := range voters {
		if outvotes(&w.roots[0], &best.roots[0], votes) {
			best = w
		}
	}
	return best
}

// outvotes reports whether one worker's best move should replace the leader's.
func outvotes(own, leader *rootMove, votes map[chess.Move]int64) bool {
	switch {
	case isLoss(leader.score):
		return false // the others have yet to see the loss
	case isWin(own.score) || isWin(leader.score):
		return own.score > leader.score && own.bound != hashtable.Upper
	}
	return !isLoss(own.score) && votes[own.move] > votes[leader.move]
}
