package bitbase

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// whiteExits returns the black king's squares for which a capture or a pawn's move wins. Wins are legal
// positions, so a move needs no other check than that the black king is not in its way.
func (r Results) whiteExits(e Ending, p Placing) (wins bitboard.Set) {
	if alone := (Ending{Own: e.Own}); e.hasEnemy() {
		if attack.King(p.King).Has(p.Other) {
			wins |= r.Wins(alone, chess.Black, Placing{King: p.Other, Own: p.Own})
		}
		if e.ownAttacks(p).Has(p.Other) {
			wins |= r.afterOwnMove(alone, Placing{King: p.King, Own: p.Other}) &^ attack.Between(p.Own, p.Other)
		}
	}
	if e.Own != chess.Pawn {
		return wins
	}
	for to := range pushes(chess.White, p.Own, e.occupied(p)).Squares() {
		if !e.allowsEnPassant(p.Own, to, p.Other) {
			wins |= r.afterOwnMove(e, Placing{p.King, to, p.Other}) &^ attack.Between(p.Own, to)
		}
	}
	return wins
}

// afterOwnMove is Wins with Black to move, once White has chosen what a pawn on the last rank becomes.
func (r Results) afterOwnMove(e Ending, p Placing) (wins bitboard.Set) {
	if e.Own != chess.Pawn || !backRanks.Has(p.Own) {
		return r.Wins(e, chess.Black, p)
	}
	for e.Own = chess.Knight; e.Own <= chess.Queen; e.Own++ {
		wins |= r.Wins(e, chess.Black, p)
	}
	return wins
}

// blackExits returns the black king's squares for which a capture or a pawn's move is legal, and those
// for which one saves Black, as any capture does.
func (r Results) blackExits(e Ending, p Placing) (legal, saves bitboard.Set) {
	saves = around(e.undefended(p))
	if e.blackAttacks(p).Has(p.Own) {
		saves |= ^attack.Between(p.Other, p.Own)
	}
	legal = saves
	if e.Other != chess.Pawn {
		return legal, saves
	}
	for to := range pushes(chess.Black, p.Other, e.occupied(p)).Squares() {
		next := Placing{p.King, p.Own, to}
		wins := r.afterBlackPush(e, next)
		if e.allowsEnPassant(p.Other, to, p.Own) {
			wins |= r.Wins(Ending{Own: chess.Pawn}, chess.Black, Placing{King: p.King, Own: to + 8})
		}
		allowed := e.Legal(chess.White, next) &^ attack.Between(p.Other, to)
		legal |= allowed
		saves |= allowed &^ wins
	}
	return legal, saves
}

// afterBlackPush is Wins with White to move, once Black has chosen what a pawn on the last rank becomes.
func (r Results) afterBlackPush(e Ending, p Placing) bitboard.Set {
	if !backRanks.Has(p.Other) {
		return r.Wins(e, chess.White, p)
	}
	wins := bitboard.Full
	for e.Other = chess.Knight; e.Other <= chess.Queen; e.Other++ {
		wins &= r.Wins(e, chess.White, p)
	}
	return wins
}

// pushes returns where a pawn can go without capturing, were the black king not there.
func pushes(c chess.Color, pawn chess.Square, occupied bitboard.Set) bitboard.Set {
	from := c.Relative(pawn)
	targets := c.Relative(from+8).Set() &^ occupied
	if targets != 0 && from.Rank() == 1 {
		targets |= c.Relative(from+16).Set() &^ occupied
	}
	return targets
}

// allowsEnPassant reports whether a pawn's move lands it beside the other pawn after a double step.
func (e Ending) allowsEnPassant(from, to, other chess.Square) bool {
	return e.Own == chess.Pawn && e.Other == chess.Pawn && from^to == 16 && (to.Set().East() | to.Set().West()).Has(other)
}
