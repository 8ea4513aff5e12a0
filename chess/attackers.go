package chess

import (
	"math/bits"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
)

// advance moves a set one rank toward c's far side. The set must not touch that last rank.
func advance(c Color, b bitboard.Set) bitboard.Set {
	return bitboard.Set(bits.RotateLeft64(uint64(b), forward(c)))
}

// forward is what a step of c's pawn adds to its square.
func forward(c Color) int { return 8 - 16*int(c) }

// pawnCaptures[c][s] holds the squares that c's pawn on s attacks.
var pawnCaptures = func() (t [2][64]bitboard.Set) {
	for s := range bitboard.NoSquare {
		t[White][s], t[Black][s] = attack.WhitePawns(s.Set()), attack.BlackPawns(s.Set())
	}
	return t
}()

// PawnAttacks returns the squares that c's pawns attack.
func (p *Position) PawnAttacks(c Color) bitboard.Set {
	pawns := p.Pieces(c, Pawn)
	return advance(c, pawns.East()|pawns.West())
}

func (p *Position) straight() bitboard.Set { return p.byType[Rook] | p.byType[Queen] }
func (p *Position) diagonal() bitboard.Set { return p.byType[Bishop] | p.byType[Queen] }

// Attacks returns the squares that a piece on s attacks when the given squares are occupied.
func (p Piece) Attacks(s Square, occupied bitboard.Set) bitboard.Set {
	switch p.Type() {
	case Pawn:
		return pawnCaptures[p.Color()][s&63]
	case Knight:
		return attack.Knight(s)
	case Bishop:
		return attack.Bishop(s, occupied)
	case Rook:
		return attack.Rook(s, occupied)
	case Queen:
		return attack.Bishop(s, occupied) | attack.Rook(s, occupied)
	case King:
		return attack.King(s)
	}
	return 0
}

// Attackers returns c's pieces that attack s, pinned or not.
func (p *Position) Attackers(c Color, s Square) bitboard.Set {
	return p.attackers(s, p.Occupied()) & p.Side(c)
}

// attackers returns the pieces of both sides that attack s when the given squares block sliders.
func (p *Position) attackers(s Square, occupied bitboard.Set) bitboard.Set {
	pawns := pawnCaptures[White][s&63]&p.byColor[Black] | pawnCaptures[Black][s&63]&p.byColor[White]
	return pawns&p.byType[Pawn] |
		attack.Knight(s)&p.byType[Knight] |
		attack.King(s)&p.byType[King] |
		attack.Bishop(s, occupied)&p.diagonal() |
		attack.Rook(s, occupied)&p.straight()
}

// Pinned returns c's pieces that stand alone between their king and an enemy slider.
func (p *Position) Pinned(c Color) bitboard.Set {
	if c == p.turn {
		return p.pinned
	}
	_, shields := p.sliderThreats(p.King(c), p.Side(c.Other()))
	return shields & p.Side(c)
}

// sliderThreats returns the enemy sliders that attack king, and the pieces that alone block one.
func (p *Position) sliderThreats(king Square, enemy bitboard.Set) (checkers, shields bitboard.Set) {
	snipers := (attack.RookRays(king)&p.straight() | attack.BishopRays(king)&p.diagonal()) & enemy
	for ; snipers != 0; snipers = snipers.Rest() {
		blockers := attack.Between(king, snipers.First()) & p.Occupied()
		if blockers == 0 {
			checkers |= snipers & -snipers
		} else if !blockers.Many() {
			shields |= blockers
		}
	}
	return checkers, shields
}

// findChecks sets the checkers and pins of the side to move.
func (p *Position) findChecks() {
	us := p.Turn()
	king, enemy := p.King(us), p.Side(us.Other())
	checkers, shields := p.sliderThreats(king, enemy)
	steppers := attack.Knight(king)&p.byType[Knight] | pawnCaptures[us][king&63]&p.byType[Pawn]
	p.checkers, p.pinned = checkers|steppers&enemy, shields&^enemy
}

// safeForKing returns the squares that no enemy piece would attack if the mover's king left its own.
func (p *Position) safeForKing() bitboard.Set {
	them := p.Turn().Other()
	enemy := p.Side(them)
	occupied := p.Occupied() ^ p.byType[King]&^enemy
	squares := ^(p.PawnAttacks(them) | attack.King(p.King(them)))
	for b := p.byType[Knight] & enemy; b != 0; b = b.Rest() {
		squares &^= attack.Knight(b.First())
	}
	for b := p.diagonal() & enemy; b != 0; b = b.Rest() {
		squares &^= attack.Bishop(b.First(), occupied)
	}
	for b := p.straight() & enemy; b != 0; b = b.Rest() {
		squares &^= attack.Rook(b.First(), occupied)
	}
	return squares
}

// passantCapturers returns the mover's pawns that can legally capture en passant on s.
func (p *Position) passantCapturers(s Square) bitboard.Set {
	us := p.Turn()
	victim := (s ^ 8).Set()
	pawns := pawnCaptures[us.Other()][s&63] & p.Pieces(us, Pawn)
	for b := pawns; b != 0; b = b.Rest() {
		// Two pawns leave one rank at once, so the usual pins do not tell.
		pawn := b & -b
		if p.attackers(p.King(us), p.Occupied()^pawn^victim|s.Set())&p.Side(us.Other())&^victim != 0 {
			pawns ^= pawn
		}
	}
	return pawns
}
