package bitbase

import (
	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// Ending is the men beside the kings: White's own, and at most one other.
type Ending struct {
	Own, Other chess.PieceType
	Allied     bool // the other is White's too, and both are minor pieces
}

// Placing is where the men other than the black king stand. Other is a1 if there is no such man.
type Placing struct{ King, Own, Other chess.Square }

// Results returns the black king's squares for which White wins an ending that is stored. Illegal
// positions may hold anything.
type Results func(e Ending, turn chess.Color, p Placing) bitboard.Set

// Wins returns the black king's squares for which the position is legal and White wins. It does not
// know the endings with allied men.
func (r Results) Wins(e Ending, turn chess.Color, p Placing) bitboard.Set {
	legal := e.Legal(turn, p)
	switch {
	case e.IsStored():
		return legal & r(e, turn, p)
	case e.Own < chess.Rook:
		return 0
	case turn == chess.White:
		return legal
	}
	// A rook or a queen wins, unless it is taken or gives stalemate.
	alive := around(e.Legal(chess.White, p)) | e.whiteAttacks(p)
	return legal & alive &^ around(e.undefended(p))
}

// Legal returns the black king's squares that make a legal position of a possible placing.
func (e Ending) Legal(turn chess.Color, p Placing) bitboard.Set {
	free := ^(e.occupied(p) | attack.King(p.King))
	switch {
	case turn == chess.White:
		return free &^ e.whiteAttacks(p)
	case e.blackAttacks(p).Has(p.King):
		return free & attack.Between(p.Other, p.King) // the black king must be in its own man's way
	}
	return free
}

const backRanks = bitboard.Rank1 | bitboard.Rank8

// IsPossible reports whether each man has a square of its own, and no pawn is on a back rank.
func (e Ending) IsPossible(p Placing) bool {
	if p.King == p.Own || e.Own == chess.Pawn && backRanks.Has(p.Own) {
		return false
	}
	if e.Other == chess.NoPieceType {
		return p.Other == 0
	}
	return p.Other != p.King && p.Other != p.Own && (e.Other != chess.Pawn || !backRanks.Has(p.Other))
}

func (e Ending) hasPawn() bool  { return e.Own == chess.Pawn || e.Other == chess.Pawn }
func (e Ending) hasEnemy() bool { return e.Other != chess.NoPieceType && !e.Allied }

func (e Ending) occupied(p Placing) bitboard.Set {
	if e.Other == chess.NoPieceType {
		return p.King.Set() | p.Own.Set()
	}
	return p.King.Set() | p.Own.Set() | p.Other.Set()
}

func (e Ending) ownAttacks(p Placing) bitboard.Set {
	return chess.NewPiece(chess.White, e.Own).Attacks(p.Own, e.occupied(p))
}

func (e Ending) allyAttacks(p Placing) bitboard.Set {
	if !e.Allied {
		return 0
	}
	return chess.NewPiece(chess.White, e.Other).Attacks(p.Other, e.occupied(p))
}

// whiteAttacks and blackAttacks leave out the kings.
func (e Ending) whiteAttacks(p Placing) bitboard.Set { return e.ownAttacks(p) | e.allyAttacks(p) }

func (e Ending) blackAttacks(p Placing) bitboard.Set {
	if !e.hasEnemy() {
		return 0
	}
	return chess.NewPiece(chess.Black, e.Other).Attacks(p.Other, e.occupied(p))
}

// blackQuiets returns where Black's piece can go without capturing, were its king not there.
func (e Ending) blackQuiets(p Placing) bitboard.Set {
	if e.Other == chess.Pawn {
		return 0
	}
	return e.blackAttacks(p) &^ e.occupied(p)
}

// undefended returns White's men that the black king may take.
func (e Ending) undefended(p Placing) bitboard.Set {
	if e.Allied {
		return (p.Own.Set() | p.Other.Set()) &^ (attack.King(p.King) | e.whiteAttacks(p))
	}
	return p.Own.Set() &^ attack.King(p.King)
}

// around returns the squares a king's step from any of the given ones.
func around(squares bitboard.Set) bitboard.Set {
	beside := squares.East() | squares.West()
	return beside | (beside | squares).North() | (beside | squares).South()
}
