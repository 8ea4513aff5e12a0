package main

import (
	"math/bits"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// ending is a king and a man against a king and at most one man. White is the side that may win.
type ending struct{ own, enemy chess.PieceType }

// placing is where the men other than the black king stand. enemy is a1 if Black has no man.
type placing struct{ king, own, enemy chess.Square }

// kings holds a set of squares for the black king in each placing, so that one word solves 64 positions.
type kings [64][64][64]bitboard.Set

func (k *kings) at(p placing) *bitboard.Set { return &k[p.king&63][p.own&63][p.enemy&63] }

// table is a solved ending, by the side to move.
type table struct {
	ending
	legal, won [2]kings

	alone                      *table   // after Black's man is taken
	ownPromoted, enemyPromoted []*table // after each promotion
}

// library solves each ending once.
type library map[ending]*table

func (l library) solve(e ending) *table {
	if l[e] != nil {
		return l[e]
	}
	t := &table{ending: e}
	if e.enemy != chess.NoPieceType {
		t.alone = l.solve(ending{e.own, chess.NoPieceType})
	}
	for piece := chess.Knight; piece <= chess.Queen; piece++ {
		if e.own == chess.Pawn {
			t.ownPromoted = append(t.ownPromoted, l.solve(ending{piece, e.enemy}))
		}
		if e.enemy == chess.Pawn {
			t.enemyPromoted = append(t.enemyPromoted, l.solve(ending{e.own, piece}))
		}
	}
	t.fill()
	l[e] = t
	return t
}

// fill grows the won positions from the mates until no more are found.
func (t *table) fill() {
	var placings []placing
	for i := range 64 * 64 * 64 {
		p := placing{chess.Square(i >> 12), chess.Square(i >> 6 & 63), chess.Square(i & 63)}
		if t.isPossible(p) {
			t.findLegal(p)
			if p.king.File() < 4 {
				placings = append(placings, p)
			}
		}
	}
	for grown := true; grown; {
		grown = false
		for _, p := range placings {
			grown = t.grow(chess.Black, p, t.blackLoses) || grown
			grown = t.grow(chess.White, p, t.whiteWins) || grown
		}
	}
}

// grow updates a placing and its mirror image, and reports whether that has added a win.
func (t *table) grow(turn chess.Color, p placing, find func(placing) bitboard.Set) bool {
	won, legal := t.won[turn].at(p), *t.legal[turn].at(p)
	if *won == legal {
		return false
	}
	found := find(p) & legal
	if found == *won {
		return false
	}
	*won = found
	mirror := placing{p.king.FlipFile(), p.own.FlipFile(), p.enemy}
	if t.alone != nil {
		mirror.enemy = p.enemy.FlipFile()
	}
	*t.won[turn].at(mirror) = bitboard.Set(bits.Reverse64(uint64(found))).FlipRanks()
	return true
}

const backRanks = bitboard.Rank1 | bitboard.Rank8

func (t *table) isPossible(p placing) bool {
	if p.king == p.own || t.own == chess.Pawn && backRanks.Has(p.own) {
		return false
	}
	if t.alone == nil {
		return p.enemy == 0
	}
	return p.enemy != p.king && p.enemy != p.own && (t.enemy != chess.Pawn || !backRanks.Has(p.enemy))
}

func (t *table) occupied(p placing) bitboard.Set {
	if t.alone == nil {
		return p.king.Set() | p.own.Set()
	}
	return p.king.Set() | p.own.Set() | p.enemy.Set()
}

func (t *table) ownAttacks(p placing) bitboard.Set {
	return chess.NewPiece(chess.White, t.own).Attacks(p.own, t.occupied(p))
}

func (t *table) enemyAttacks(p placing) bitboard.Set {
	return chess.NewPiece(chess.Black, t.enemy).Attacks(p.enemy, t.occupied(p))
}

func (t *table) findLegal(p placing) {
	free := ^(t.occupied(p) | attack.King(p.king))
	*t.legal[chess.White].at(p) = free &^ t.ownAttacks(p)
	if t.enemyAttacks(p).Has(p.king) {
		free &= attack.Between(p.enemy, p.king) // the black king must be in its own man's way
	}
	*t.legal[chess.Black].at(p) = free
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
func (t *table) allowsEnPassant(from, to, other chess.Square) bool {
	return t.own == chess.Pawn && t.enemy == chess.Pawn && from^to == 16 && (to.Set().East() | to.Set().West()).Has(other)
}

// whiteWins returns the black king's squares for which some move leads to a known win. Wins are legal
// positions, so the moves need no other check than that the black king is not in their way.
func (t *table) whiteWins(p placing) (wins bitboard.Set) {
	lost := func(in *table, next placing) bitboard.Set {
		if in.alone != nil && (next.king == next.enemy || next.own == next.enemy) {
			return *in.alone.won[chess.Black].at(placing{next.king, next.own, 0})
		}
		return *in.won[chess.Black].at(next)
	}
	for b := attack.King(p.king) &^ p.own.Set(); b != 0; b = b.Rest() {
		wins |= lost(t, placing{b.First(), p.own, p.enemy})
	}
	targets := t.ownAttacks(p) &^ p.king.Set()
	if t.own == chess.Pawn {
		targets = targets&t.occupied(p) | pushes(chess.White, p.own, t.occupied(p))
	}
	for b := targets; b != 0; b = b.Rest() {
		next := placing{p.king, b.First(), p.enemy}
		switch {
		case t.own == chess.Pawn && backRanks.Has(next.own):
			for _, promoted := range t.ownPromoted {
				wins |= lost(promoted, next)
			}
		case !t.allowsEnPassant(p.own, next.own, p.enemy):
			wins |= lost(t, next) &^ attack.Between(p.own, next.own)
		}
	}
	return wins
}

// blackLoses returns the black king's squares on which it is mated, or every move leads to a known win.
func (t *table) blackLoses(p placing) bitboard.Set {
	// Taking White's man always saves Black.
	steps := *t.legal[chess.White].at(p) | p.own.Set()&^attack.King(p.king)
	moves := around(steps)
	escapes := around(steps &^ *t.won[chess.White].at(p))

	targets := t.enemyAttacks(p) &^ p.king.Set()
	if t.enemy == chess.Pawn {
		targets = targets&p.own.Set() | pushes(chess.Black, p.enemy, t.occupied(p))
	}
	for b := targets; b != 0; b = b.Rest() {
		next := placing{p.king, p.own, b.First()}
		legal, won := t.afterEnemyMove(p, next)
		legal &^= attack.Between(p.enemy, next.enemy)
		moves |= legal
		escapes |= legal &^ won
	}
	return (moves | t.ownAttacks(p)) &^ escapes
}

func (t *table) afterEnemyMove(p, next placing) (legal, won bitboard.Set) {
	if next.enemy == p.own {
		return bitboard.Full, 0
	}
	if t.enemy == chess.Pawn && backRanks.Has(next.enemy) {
		won = bitboard.Full
		for _, promoted := range t.enemyPromoted {
			won &= *promoted.won[chess.White].at(next)
		}
		return *t.enemyPromoted[0].legal[chess.White].at(next), won
	}
	won = *t.won[chess.White].at(next)
	if t.allowsEnPassant(p.enemy, next.enemy, p.own) {
		won |= *t.alone.won[chess.Black].at(placing{p.king, next.enemy + 8, 0})
	}
	return *t.legal[chess.White].at(next), won
}

// around returns the squares a king's step from any of the given ones.
func around(squares bitboard.Set) bitboard.Set {
	beside := squares.East() | squares.West()
	return beside | (beside | squares).North() | (beside | squares).South()
}
