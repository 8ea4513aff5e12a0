package syzygy

import (
	"cmp"
	"slices"

	"github.com/framchess/fram/chess"
)

// RankOptions tells [Tables.RankMoves] what a position alone does not.
type RankOptions struct {
	// Repeated says that some position has come up twice since the last capture or pawn move. Wins are
	// then ranked strictly by distance, so that the game moves on.
	Repeated bool

	// IgnoreFiftyMoves reports cursed wins as wins and blessed losses as losses. The order of the moves
	// stays the same, since it serves under either rule.
	IgnoreFiftyMoves bool
}

// RankedMove is a legal move and what it leads to, for the side that plays it.
type RankedMove struct {
	Move chess.Move

	// Result allows for the position's clock. Where rounding leaves in doubt whether the winner is in
	// time, and a short search cannot settle it, it is CursedWin or BlessedLoss.
	Result WDL

	// DTZ is as from [Tables.DTZ], with this move as the first ply; 0 if the ranking is not by DTZ.
	DTZ int

	// Rank is higher for better moves. Wins that are safely inside the 50-move limit share a rank, and so
	// do losses that are far from it, which leaves a search free to choose among them.
	Rank int
}

// Ranking is a position's legal moves, the best first.
type Ranking struct {
	Moves []RankedMove

	// ByDTZ says that any move of the highest rank keeps the result and makes enough progress. If it is
	// false, a DTZ table was missing: the moves are ranked by result alone, and finding the way to win
	// is up to the caller.
	ByDTZ bool
}

// RankMoves ranks the legal moves of p under the 50-move rule, starting from p's own clock. Playing the
// first each time wins every won position, given DTZ tables. It reports false if p has castling rights
// or a WDL table that it needs is missing or damaged.
func (t *Tables) RankMoves(p *chess.Position, options RankOptions) (Ranking, bool) {
	if !t.covers(p) {
		return Ranking{}, false
	}
	known := doubts{}
	moves, byDTZ := rankEach(p, func(m chess.Move) (RankedMove, bool) { return t.rankByDTZ(p, m, options.Repeated, known) })
	if !byDTZ {
		var ok bool
		moves, ok = rankEach(p, func(m chess.Move) (RankedMove, bool) { return t.rankByWDL(p, m) })
		if !ok {
			return Ranking{}, false
		}
	}
	for i := range moves {
		if r := &moves[i].Result; options.IgnoreFiftyMoves && (*r == CursedWin || *r == BlessedLoss) {
			*r *= 2
		}
	}
	return Ranking{moves, byDTZ}, true
}

func rankEach(p *chess.Position, rank func(chess.Move) (RankedMove, bool)) (moves []RankedMove, ok bool) {
	for m := range p.Moves() {
		ranked, ok := rank(m)
		if !ok {
			return nil, false
		}
		moves = append(moves, ranked)
	}
	slices.SortStableFunc(moves, func(a, b RankedMove) int { return cmp.Or(cmp.Compare(b.Rank, a.Rank), cmp.Compare(a.DTZ, b.DTZ)) })
	return moves, true
}

// rankStep parts the ranks of one result from those of the next. It exceeds twice any distance.
const rankStep = 1 << 20

func (t *Tables) rankByDTZ(p *chess.Position, m chess.Move, repeated bool, known doubts) (RankedMove, bool) {
	d, ok := t.distanceBy(p, m, true)
	clock := d.plies // as it will stand when the phase ends
	if d.plies > 1 {
		clock += p.HalfmoveClock()
	}
	result := d.result
	if ok && !t.inTime(p, m, d, known) {
		result = underFiftyMoves(result)
	}
	ranked := RankedMove{Move: m, Result: result, DTZ: d.signed(), Rank: int(result) * rankStep}
	safe := result == Win && clock < fiftyMoves && !repeated
	hopeless := result == Loss && clock < fiftyMoves/2
	if !safe && !hopeless {
		ranked.Rank -= ranked.DTZ
	}
	return ranked, ok
}

func (t *Tables) rankByWDL(p *chess.Position, m chess.Move) (RankedMove, bool) {
	var next chess.Position
	p.MakeInto(&next, m)
	reply, _, ok := t.search(&next, Loss, Win)
	if next.HalfmoveClock() >= fiftyMoves && !next.IsCheckmate() {
		reply = underFiftyMoves(reply)
	}
	return RankedMove{Move: m, Result: -reply, Rank: int(-reply) * rankStep}, ok
}

// underFiftyMoves returns what is left of a result when the clock runs out first.
func underFiftyMoves(result WDL) WDL { return min(max(result, BlessedLoss), CursedWin) }
