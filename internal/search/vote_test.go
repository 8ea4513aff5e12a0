package search

import (
	"testing"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search/hashtable"
)

// ballot is what one worker has found.
type ballot struct {
	move         chess.Move
	score, depth int
	bound        hashtable.Bound
}

func election(ballots ...ballot) *run {
	r := &run{lines: 1}
	for id, b := range ballots {
		best := rootMove{move: b.move, score: b.score, bound: b.bound}
		r.workers = append(r.workers, &worker{id: id, completed: b.depth, roots: []rootMove{best}})
	}
	return r
}

func TestVote(t *testing.T) {
	const a, b = 1, 2
	const exact, upper = hashtable.Exact, hashtable.Upper
	for _, c := range []struct {
		name    string
		ballots []ballot
		want    int
	}{
		{"a tie stays with the first", []ballot{{a, 10, 9, exact}, {b, 10, 9, exact}}, 0},
		{"two beat one", []ballot{{a, 10, 9, exact}, {b, 10, 9, exact}, {b, 10, 9, exact}}, 1},
		{"depth weighs", []ballot{{a, 10, 9, exact}, {b, 10, 10, exact}}, 1},
		{"score weighs", []ballot{{a, 10, 9, exact}, {a, 10, 9, exact}, {b, 60, 8, exact}}, 2},
		{"no iteration, no vote", []ballot{{a, 10, 9, exact}, {b, Mate - 3, 0, exact}}, 0},
		{"a mate beats a majority", []ballot{{a, MinWin - 1, 30, exact}, {a, MinWin - 1, 30, exact}, {b, Mate - 9, 2, exact}}, 2},
		{"the shortest mate", []ballot{{a, Mate - 9, 20, exact}, {b, Mate - 5, 6, exact}, {a, Mate - 7, 20, exact}}, 1},
		{"an upper bound proves no mate", []ballot{{a, 10, 9, exact}, {b, Mate - 5, 9, upper}}, 0},
		{"a proven loss is not forgotten", []ballot{{a, 8 - Mate, 9, exact}, {b, -300, 9, exact}}, 0},
		{"a worker that sees a loss is not elected", []ballot{{a, 0, 1, exact}, {b, 8 - Mate, 9, exact}, {b, 0, 9, exact}}, 2},
	} {
		if got := election(c.ballots...).elect().id; got != c.want {
			t.Errorf("%s: worker %d won, want %d", c.name, got, c.want)
		}
	}
}

func TestSomeSearchesHoldNoVote(t *testing.T) {
	for name, change := range map[string]func(*run){
		"one shared tree": func(r *run) { r.sharing = true },
		"several lines":   func(r *run) { r.lines = 2 },
		"a fixed depth":   func(r *run) { r.limits.Depth = 5 },
	} {
		r := election(ballot{1, 0, 5, hashtable.Exact}, ballot{2, 100, 9, hashtable.Exact})
		change(r)
		if r.elect().id != 0 {
			t.Errorf("%s: a helper was elected", name)
		}
	}
}
