package search

import (
	"slices"

	"github.com/framchess/fram/internal/search/hashtable"
)

// bestLines returns the worker's lines, best first. With several lines, those that the present
// iteration has yet to settle come from the last one that was finished.
func (w *worker) bestLines() []Line {
	if w.lines == 1 || w.settled == 0 && len(w.lastLines) == 0 {
		return []Line{w.lineOf(&w.roots[0])}
	}
	var lines []Line
	for i := range w.settled {
		lines = append(lines, w.lineOf(&w.roots[i]))
	}
	for _, old := range w.lastLines {
		if len(lines) < w.lines && findRoot(w.roots[:w.settled], old.Moves[0]) == nil {
			old.Moves = slices.Clone(old.Moves)
			lines = append(lines, old)
		}
	}

	// A deeper search, or the tablebases, have shown that a later move is no better than the one before.
	for i := 1; i < len(lines); i++ {
		if lines[i].Score > lines[i-1].Score {
			lines[i].Score = lines[i-1].Score
			lines[i].Bound = hashtable.Upper
		}
	}
	return lines
}

// lineOf reports a root move. What the tables know of it overrules all but a mate.
func (r *run) lineOf(m *rootMove) Line {
	line := Line{slices.Clone(m.pv.moves[:m.pv.length]), m.score, m.bound, m.depth, m.selDepth}
	if r.ranked != nil && abs(m.score) < MinMate {
		line.Score = r.Tablebases.score(m.result, 1)
		line.Bound = hashtable.Exact
	}
	return line
}
