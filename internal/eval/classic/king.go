package classic

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// dangerScore grows with the square of the danger: two threats to a king are worse than twice one.
func dangerScore(danger Pair) Pair {
	curve := func(d int) int {
		d = min(d, 1<<14) // the square must fit 32 bits
		return d/DangerSlope + max(d, 0)*d/DangerCurve
	}
	return P(curve(danger.Middle()), curve(danger.End()))
}

// kingAttack returns the danger to the enemy king, but for what its pawns and each attacker add.
func (us *side[M]) kingAttack(them *side[M], p *chess.Position) Pair {
	mover, ring := us.mover&1, them.by[chess.King]
	queens := p.ByType(chess.Queen) & us.men
	// A king or queen is a poor defender.
	weak := us.attacks &^ them.twice & (^them.attacks | ring | them.by[chess.Queen])
	flank := flanks[them.king&7] &^ them.view(farRanks)

	danger := us.once(&w.DangerBase[mover]) + us.times(&w.DangerNoQueen, one(queens == 0))
	danger += us.once(&w.DangerForce[0][min(us.material.worth/3, 11)])
	danger += us.once(&w.DangerForce[1][min(them.material.worth/3, 11)])
	danger += us.once(&w.DangerAttackers[min(us.attackers, 7)])
	danger += us.times(&w.DangerNextToKing, (ring&us.attacks).Count()+(ring&us.twice).Count())
	danger += us.times(&w.DangerWeak, (them.zone & weak).Count())
	danger += us.times(&w.DangerOutnumber, (them.zone & us.outnumbered).Count())
	danger += us.once(&w.DangerFlights[(ring &^ them.men &^ us.attacks).Count()])
	danger += us.times(&w.DangerFlank[0], (flank & us.attacks).Count())
	danger += us.times(&w.DangerFlank[1], (flank & us.twice).Count())
	danger += us.times(&w.DangerDefence[0], (flank & them.attacks).Count())
	danger += us.times(&w.DangerDefence[1], (flank & them.twice).Count())
	danger += us.times(&w.DangerPins, one(them.pinned != 0))

	occupied := p.Occupied()
	diagonal := attack.Bishop(them.king, occupied)
	straight := attack.Rook(them.king, occupied)
	danger += us.times(&w.DangerOpenLines[0], (diagonal &^ occupied).Count())
	danger += us.times(&w.DangerOpenLines[1], (straight &^ occupied).Count())
	safe := ^us.men & (^them.attacks | weak&us.twice)
	lines := [4]bitboard.Set{attack.Knight(them.king), diagonal, straight, diagonal | straight}
	for piece := range lines {
		checks := lines[piece] & us.by[2+piece] &^ us.men
		danger += us.times(&w.DangerSafeCheck[mover][piece][one((checks&safe).Many())], one(checks&safe != 0))
		danger += us.times(&w.DangerOtherCheck[piece], one(checks&^safe != 0))
		danger += us.times(&w.DangerGuards[piece], one(ring&them.by[2+piece] != 0))
	}
	danger += us.times(&w.DangerContact[mover], one(ring&us.by[chess.Queen]&safe != 0))
	shields := loneBlockers(them.king, p.ByType(chess.Bishop)&us.men|queens, p.ByType(chess.Rook)&us.men|queens, occupied)
	return danger + us.times(&w.DangerDiscovery, one(shields&us.men&^us.pawns != 0))
}
