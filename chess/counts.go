package chess

import "github.com/framchess/fram/bitboard"

// AttackCounts returns, for every square, how many of c's pieces attack it. As with
// [Position.Attackers], a pinned piece counts, and a slider that stands behind another does not.
func (p *Position) AttackCounts(c Color) bitboard.Counter {
	var counts bitboard.Counter
	pawns := p.Pieces(c, Pawn)
	counts.Add(advance(c&1, pawns.East()))
	counts.Add(advance(c&1, pawns.West()))
	for b := p.Side(c) &^ pawns; b != 0; b = b.Rest() {
		counts.Add(p.attacksFrom(b.First()))
	}
	return counts
}
