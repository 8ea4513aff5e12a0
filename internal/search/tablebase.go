package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/framchess/fram/chess"
	"github.com/framchess/fram/internal/search/hashtable"
	"github.com/framchess/fram/syzygy"
)

// Tablebases says how to use endgame tables. The zero value uses none.
type Tablebases struct {
	Tables           *syzygy.Tables
	MaxPieces        int
	MinDepth         int // for positions with the most pieces that are probed
	IgnoreFiftyMoves bool
	Guided           bool // where no table gives distances, work them out for the endings that Fram can solve
}

func (t *Tablebases) covers(p *chess.Position) bool {
	return p.Occupied().Count() <= t.MaxPieces && p.CastlingRooks() == 0
}

// score puts a win that the 50-move rule spoils just above a draw.
func (t *Tablebases) score(result syzygy.WDL, ply int) int {
	if result == syzygy.Win || result == syzygy.CursedWin && t.IgnoreFiftyMoves {
		return TablebaseWin - ply
	}
	if result < syzygy.Draw {
		return -t.score(-result, ply)
	}
	return int(result)
}

// probeTablebase looks a node up just after a capture or a pawn move, the only time that a table's
// result holds whatever the clock. A win is only a lower bound, since a mate scores higher still.
func (w *worker) probeTablebase(n *node) (score int, settled bool) {
	f, t := w.at(n.ply), &w.Tablebases
	if t.MaxPieces == 0 || f.pos.HalfmoveClock() != 0 || !t.covers(&f.pos) {
		return 0, false
	}
	if n.depth < t.MinDepth && f.pos.Occupied().Count() == t.MaxPieces {
		return 0, false // the largest tables are the likeliest to need the disk
	}
	result, ok := t.Tables.WDL(&f.pos)
	if !ok {
		return 0, false
	}
	w.tablebaseHits.Add(1)
	score, bound := t.score(result, n.ply), hashtable.Exact
	switch {
	case isWin(score):
		bound = hashtable.Lower
	case isLoss(score):
		bound = hashtable.Upper
	default:
		score += w.drawScore(n.ply)
	}

	// A bound that does not settle the node still limits what its search may return.
	switch {
	case bound == hashtable.Lower && score < n.beta:
		if n.pv {
			n.best, n.alpha = score, max(n.alpha, score)
		}
	case bound == hashtable.Upper && score > n.alpha:
		n.ceiling = score
	default:
		depth := min(n.depth+6, MaxPly)
		w.table.Store(f.key, hashtable.NewEntry(chess.NoMove, scoreToTable(score, n.ply), noScore, depth, bound, n.wasPV))
		return score, true
	}
	return 0, false
}

// rankRoot keeps only the root moves that the tables rank highest, and as many more as the lines need.
func (r *run) rankRoot(ctx context.Context) {
	t := &r.Tablebases
	ranking, ok := t.rank(r.game)
	if !ranking.ByDTZ {
		r.followGuide(ctx)
	}
	if !ok {
		return
	}
	r.ranked = slices.DeleteFunc(ranking.Moves, func(m syzygy.RankedMove) bool { return !slices.Contains(r.moves, m.Move) })
	r.keepRanked(r.ranked)

	// Any of these moves makes progress, so the search is free to look for the mate. Without DTZ it needs
	// the tables to find the way.
	if ranking.ByDTZ || r.ranked[0].Result <= syzygy.Draw {
		t.MaxPieces = 0
	}
}

func (r *run) keepRanked(ranked []syzygy.RankedMove) {
	lowest := ranked[clamp(r.Lines, 1, len(ranked))-1].Rank
	r.moves = r.moves[:0]
	for _, m := range ranked {
		if m.Rank >= lowest {
			r.moves = append(r.moves, m.Move)
		}
	}
}

// rank ranks the moves of the game's current position, if it is in the tables.
func (t *Tablebases) rank(game *chess.Game) (syzygy.Ranking, bool) {
	p := game.Position()
	if !t.covers(&p) {
		return syzygy.Ranking{}, false
	}
	options := syzygy.RankOptions{Repeated: hasRepeated(game), IgnoreFiftyMoves: t.IgnoreFiftyMoves}
	ranking, ok := t.Tables.RankMoves(&p, options)
	if options.Repeated {
		rankRepetitions(game, ranking.Moves)
	}
	return ranking, ok
}

// hasRepeated reports whether a position has come up twice since the last capture or pawn move.
func hasRepeated(game *chess.Game) bool {
	seen, now := map[uint64]bool{}, game.Position()
	for ply := max(game.Len()-now.HalfmoveClock(), 0); ply <= game.Len(); ply++ {
		p := game.PositionAt(ply)
		if seen[p.Key()] {
			return true
		}
		seen[p.Key()] = true
	}
	return false
}

// rankRepetitions makes a draw of each move that brings a position up for the third time, or that
// lets an opponent who would otherwise lose do so.
func rankRepetitions(game *chess.Game, moves []syzygy.RankedMove) {
	game = game.Clone()
	var repeats func(m chess.Move, orReply bool) bool
	repeats = func(m chess.Move, orReply bool) bool {
		if game.Play(m) != nil {
			return false
		}
		defer game.Undo()
		byReply := func(reply chess.Move) bool { return repeats(reply, false) }
		return game.Repetitions() >= 3 || orReply && slices.ContainsFunc(game.Position().LegalMoves(), byReply)
	}
	for i, m := range moves {
		if repeats(m.Move, m.Result > syzygy.Draw) {
			moves[i] = syzygy.RankedMove{Move: m.Move, Result: syzygy.Draw}
		}
	}
	slices.SortStableFunc(moves, func(a, b syzygy.RankedMove) int { return cmp.Compare(b.Rank, a.Rank) })
}
