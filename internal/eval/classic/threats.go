package classic

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

func bit(b bitboard.Set, s bitboard.Square) int { return int(b >> (s & 63) & 1) }

// threats scores the attacks on enemy men, and those that one move would make.
func (us *side[M]) threats(them *side[M], p *chess.Position) (sum Pair) {
	mover := us.mover & 1
	targets := them.men &^ them.king.Set()
	pieces := targets &^ them.pawns
	// Each set holds the attacks of one type of man and all the cheaper ones.
	pawn := us.by[chess.Pawn]
	knight := pawn | us.by[chess.Knight]
	bishop := knight | us.by[chess.Bishop]
	rook := bishop | us.by[chess.Rook]
	queen := rook | us.by[chess.Queen]
	for b := targets & us.attacks; b != 0; b = b.Rest() {
		s := b.First()
		victim := p.PieceAt(s).Type() - chess.Pawn
		attacker := 5 - bit(pawn, s) - bit(knight, s) - bit(bishop, s) - bit(rook, s) - bit(queen, s)
		// The defence is outnumbered, or holds, or holds with a pawn.
		defence := bit(^us.outnumbered, s) + bit(them.by[chess.Pawn], s)
		sum += us.once(&w.Threat[mover][defence][attacker][victim])
		sum += us.times(&w.Hanging[mover][victim], bit(^them.attacks, s))
	}
	queens := p.ByType(chess.Queen) & pieces
	heavy := p.ByType(chess.Rook)&pieces | queens
	sum += us.times(&w.DoubleThreat[mover], one((pieces&(pawn|us.outnumbered) | heavy&bishop | queens&rook).Many()))
	sum += us.times(&w.Loose, (pieces&^them.attacks).Count()) + us.times(&w.LoosePawn, (them.pawns&^them.attacks).Count())
	if us.by[chess.Rook] != 0 {
		sum += us.times(&w.ExposedPawn, (us.view(them.pawns&^them.by[chess.Pawn]) &^ fillUp(us.view(us.pawns))).Count())
	}

	empty := ^p.Occupied()
	pushes := us.forward(us.pawns) & empty
	pushes |= us.forward(pushes&us.view(bitboard.Rank3)) & empty
	pushes &^= them.by[chess.Pawn] | them.attacks&^us.attacks
	sum += us.times(&w.FreePawns, pushes.Count())
	sum += us.times(&w.PushThreat[mover], (beside(pushes) & them.forward(pieces&^us.view(bitboard.Rank1))).Count())

	safe := ^(us.men | them.by[chess.Pawn] | them.outnumbered)
	if queens != 0 && !queens.Many() {
		s := queens.First()
		hunt := &w.QueenHunt[mover]
		sum += us.times(&hunt[0], (attack.Knight(s) & us.by[chess.Knight] & safe).Count())
		sum += us.times(&hunt[1], (attack.Bishop(s, ^empty) & us.by[chess.Bishop] & safe & us.twice).Count())
		sum += us.times(&hunt[2], (attack.Rook(s, ^empty) & us.by[chess.Rook] & safe & us.twice).Count())
	}
	return sum
}

// pins scores the men that stand alone between a slider and the enemy king or queen.
func (us *side[M]) pins(them *side[M], p *chess.Position) (sum Pair) {
	mover := us.mover & 1
	for b := them.pinned; b != 0; b = b.Rest() {
		sum += us.once(&w.Pin[mover][p.PieceAt(b.First()).Type()-chess.Pawn])
		sum += us.times(&w.PinAttacked[mover], bit((us.by[chess.Pawn]|us.outnumbered)&^them.pawns, b.First()))
	}
	bishops, rooks := p.ByType(chess.Bishop)&us.men, p.ByType(chess.Rook)&us.men
	for b := p.ByType(chess.Queen) & them.men; b != 0; b = b.Rest() {
		shields := loneBlockers(b.First(), bishops, rooks, p.Occupied())
		sum += us.times(&w.QueenPin[mover], one(shields&them.men != 0))
		sum += us.times(&w.Discovery[mover], one(shields&us.men&^us.pawns != 0))
	}
	return sum
}

// loneBlockers returns the men that alone keep one of the sliders from attacking s.
func loneBlockers(s bitboard.Square, diagonal, straight, occupied bitboard.Set) (lone bitboard.Set) {
	for b := attack.BishopRays(s)&diagonal | attack.RookRays(s)&straight; b != 0; b = b.Rest() {
		if blockers := attack.Between(s, b.First()) & occupied; !blockers.Many() {
			lone |= blockers
		}
	}
	return lone
}

// control scores the squares that the side attacks more often than the enemy, and its space.
func (us *side[M]) control(them *side[M]) Pair {
	behind := us.view(us.pawns) >> 8
	behind |= behind>>8 | behind>>16
	space := behind & centreFiles &^ bitboard.Rank1 &^ us.view(them.attacks)
	return us.times(&w.Control[0], (us.outnumbered&centre).Count()) +
		us.times(&w.Control[1], (us.outnumbered&them.half&^centre).Count()) +
		us.once(&w.KingMoves[(us.by[chess.King]&^us.men&^them.attacks).Count()]) +
		us.times(&w.Restricted, (us.attacks&them.attacks&^them.by[chess.Pawn]&^them.outnumbered).Count()) +
		us.times(&w.Space, space.Count()*int(min(us.material.pieces, 8))/2)
}
