package classic

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// The kinds of ending, by the pieces left.
const (
	otherEnding = iota
	pawnEnding
	minorEnding // one minor piece each
	oppositeBishops
	oppositeBishopsAndMore
	rookEnding
	doubleRookEnding
	queenEnding
	rookAndMinorEnding
	exchangeUp // a rook against a minor piece
	endings
)

// prospects turns the side's lead into its score, by how likely such a lead is to win.
func (us *side[M]) prospects(them *side[M], p *chess.Position, lead, phase int) int {
	scale, drawn := us.scale(them, p)
	if drawn {
		return 0
	}
	return scaled(withInitiative(lead, us.initiative(them).taper(phase)), scale.taper(phase))
}

// withInitiative fades the initiative out with the lead, so the score has no jump where that changes hands.
func withInitiative(lead, initiative int) int {
	return lead + max(initiative, -InitiativeRange)*min(lead, InitiativeRange)/InitiativeRange
}

func scaled(lead, scale int) int {
	score := lead * clamp(ScaleOne+scale, 0, MaxScale) / ScaleOne
	return min(score, crushing+(score-crushing)/8, maxScore)
}

// initiative measures how much play is left for the side, should it be ahead.
func (us *side[M]) initiative(them *side[M]) Pair {
	pawns := us.pawns | them.pawns
	return us.once(&w.InitiativeBase) +
		us.times(&w.InitiativePawns, pawns.Count()-8) +
		us.times(&w.InitiativeAsymmetry, (filesOf(us.pawns)^filesOf(them.pawns)).Count()) +
		us.times(&w.InitiativeBothWings, one(pawns&queenside != 0)&one(pawns&^queenside != 0)) +
		us.times(&w.InitiativePawnEnding, one(us.material.pieces|them.material.pieces == 0)) +
		us.times(&w.InitiativeKingRank, us.rank(us.king)) +
		us.times(&w.InitiativeRammed, (us.forward(us.pawns)&them.pawns).Count())
}

// scale returns the change in the factor on the side's lead, or reports that it cannot win at all.
func (us *side[M]) scale(them *side[M], p *chess.Position) (sum Pair, drawn bool) {
	own, enemy := us.pawns.Count(), them.pawns.Count()
	wrongCorner := us.hasWrongCorner(them, p)
	if own == 0 && us.lacksMate(them, p) || wrongCorner && enemy == 0 {
		return 0, true
	}
	kind := us.ending(them, p)
	sum = us.once(&w.ScalePawns[min(own, 8)]) + us.once(&w.ScaleEnemyPawns[min(enemy, 8)])
	sum += us.once(&w.ScaleEnemyPieces[min(them.material.pieces, 7)])
	sum += us.once(&w.ScaleEnding[kind][clamp(own-enemy, 0, 3)])
	sum += us.once(&w.ScalePassers[kind][min(us.passed.Count(), 2)])
	sum += us.once(&w.ScaleRammed[min((us.forward(us.pawns)&them.pawns).Count(), 8)])
	sum += us.times(&w.ScaleWrongCorner, one(wrongCorner))
	lead := int(us.material.worth) - int(them.material.worth)
	sum += us.once(&w.ScaleLead[clamp(own-enemy, -3, 3)+3][clamp(lead/2, -2, 2)+2])
	sum += us.once(&w.ScaleBestPasser[rankOf(us.view(us.passed).Last())])
	if own < 2 {
		sum += us.once(&w.ScaleFewPawns[own][clamp(lead+1, 0, 7)])
	}
	if own > 0 {
		files, all := filesOf(us.pawns), filesOf(us.pawns|them.pawns)
		sum += us.once(&w.ScaleWidth[(files.Last()-files.First())&7])
		sum += us.times(&w.ScaleOneWing[kind], one(all.Last()-all.First() <= 3))
		// The enemy king stands in the way of every pawn.
		front := them.view(above(them.king ^ them.flip))
		sum += us.times(&w.ScaleBlockade[kind], one(us.pawns&^(front|beside(front)) == 0))
	}
	return sum, false
}

// lacksMate reports whether the side's pieces cannot force mate without a pawn.
func (us *side[M]) lacksMate(them *side[M], p *chess.Position) bool {
	switch us.material.only {
	case chess.NoPieceType:
		return true
	case chess.Knight:
		return us.material.pieces == 1 || us.material.pieces == 2 && them.pawns == 0
	case chess.Bishop:
		bishops := p.Pieces(us.color, chess.Bishop)
		return bishops&^colourOf(bishops.First()) == 0
	}
	return false
}

// hasWrongCorner reports whether the side has only pawns on one rook's file, and perhaps bishops that
// cannot drive the enemy king from the corner that it has reached.
func (us *side[M]) hasWrongCorner(them *side[M], p *chess.Position) bool {
	if us.pawns == 0 || us.pawns&^bitboard.FileA != 0 && us.pawns&^bitboard.FileH != 0 {
		return false
	}
	corner := (us.pawns.First() | 56) ^ us.flip
	useful := us.men &^ us.pawns &^ us.king.Set() &^ (p.ByType(chess.Bishop) &^ colourOf(corner))
	return useful == 0 && distance[them.king&63][corner&63] <= 1
}

func (us *side[M]) ending(them *side[M], p *chess.Position) int {
	own, enemy := us.material.worth, them.material.worth
	bishops := p.ByType(chess.Bishop)
	opposite := bishops.Count() == 2 && (bishops&us.men).Count() == 1 && (bishops&bitboard.LightSquares).Count() == 1
	switch {
	case opposite && own == 3 && enemy == 3:
		return oppositeBishops
	case opposite && own == enemy:
		return oppositeBishopsAndMore
	case own == 5 && enemy == 3:
		return exchangeUp
	case own != enemy:
		return otherEnding
	case own == 0:
		return pawnEnding
	case own == 3:
		return minorEnding
	case own == 5:
		return rookEnding
	case own == 8:
		return rookAndMinorEnding
	case own == 10:
		return doubleRookEnding
	case own == 9 && us.material.pieces+them.material.pieces == 2:
		return queenEnding
	}
	return otherEnding
}
