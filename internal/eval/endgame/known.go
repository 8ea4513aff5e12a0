// Package endgame knows what neither evaluation learns from games, which are adjudicated long before:
// how to mate a bare king, who wins with a king and a man a side and how, and which leads cannot win.
package endgame

import "github.com/framchess/fram/chess"

// These wins lie just above what looks decisive, so that the search does not give up a plain win with
// more men for one that is long and hard.
const (
	pawnWin  = 1300
	pieceWin = 1750
)

// Known scores, for the side to move, a position whose result is certain. It reports false for any other.
func Known(p *chess.Position) (score int, ok bool) {
	switch {
	case p.Side(chess.White).Rest().Many() && p.Side(chess.Black).Rest().Many():
		return 0, false // as in any middlegame
	case IsFew(p):
		return few(p)
	}
	return BareKing(p)
}

// IsFew reports whether neither side has more than a king and a man. The score of such a position is
// exact in its result, and nothing learnt of others should correct it.
func IsFew(p *chess.Position) bool {
	return !p.Side(chess.White).Rest().Many() && !p.Side(chess.Black).Rest().Many()
}

func few(p *chess.Position) (score int, ok bool) {
	if score, ok := BareKing(p); ok {
		return score, true
	}
	if p.CastlingRooks() != 0 {
		return 0, false // the bitbases do not know of this right
	}
	us, them := p.Turn(), p.Turn().Other()
	ours, theirs := duelOf(p, us), duelOf(p, them)
	switch {
	case wins(p, us):
		return ours.win(), true
	case wins(p, them):
		return -theirs.win(), true
	}
	return ours.pressure() - theirs.pressure(), true
}

// win grows as the winner makes progress: by promoting, then by taking the enemy's man.
func (d *duel) win() int {
	if d.Own == chess.Pawn {
		return pawnWin + d.progress()
	}
	return pieceWin + d.Own.Value()/3 + d.progress()
}

// pressure is a trifle for the side that can still hope for a mistake in a drawn position.
func (d *duel) pressure() int {
	mates := d.Own == chess.Pawn || d.Own >= chess.Rook
	if !mates || d.Own <= d.Other {
		return 0
	}
	return 16 + d.progress()/16
}

func (d *duel) progress() int {
	switch {
	case d.Own == chess.Pawn:
		// Push it, with the king near.
		return 50*d.at.Own.Rank() + 8*(7-d.at.King.Distance(d.at.Own+8))
	case d.Other == chess.Pawn:
		// Hold the pawn back, and walk the king to it.
		return 20*d.at.Other.Rank() + 50*(7-d.at.King.Distance(d.at.Other)) + 15*d.enemyKing.Distance(d.at.Other)
	}
	// Drive the king to the edge, and away from its piece.
	return 45*fromCentre(d.enemyKing) + 45*(7-d.at.King.Distance(d.enemyKing)) + 15*d.enemyKing.Distance(d.at.Other)
}
