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
func (p Position) Attackers(c Color, s Square) bitboard.Set {
	return p.attackers(s, p.blockers()) & p.Side(c)
}

// attackers returns the pieces of both sides that attack s when the given squares block sliders.
func (p *Position) attackers(s Square, occupied blockers) bitboard.Set {
	pawns := pawnCaptures[White][s&63]&p.byColor[Black] | pawnCaptures[Black][s&63]&p.byColor[White]
	return pawns&p.byType[Pawn] |
		attack.Knight(s)&p.byType[Knight] |
		attack.King(s)&p.byType[King] |
		occupied.bishop(s)&p.diagonal() |
		occupied.rook(s)&p.straight()
}

// Pinned returns c's pieces that stand alone between their king and an enemy slider.
func (p *Position) Pinned(c Color) bitboard.Set {
	if c == p.turn {
		return p.pinned
	}
	king := p.King(c)
	_, shields := p.traceSnipers(king, p.snipers(king)&p.Side(c.Other()))
	return shields & p.Side(c)
}

// snipers returns the sliders of both sides that would attack s on an empty board.
func (p *Position) snipers(s Square) bitboard.Set {
	return attack.RookRays(s)&p.straight() | attack.BishopRays(s)&p.diagonal()
}

// traceSnipers returns the snipers that attack king, and the pieces that alone block one.
func (p *Position) traceSnipers(king Square, snipers bitboard.Set) (checkers, shields bitboard.Set) {
	for ; snipers != 0; snipers &= snipers - 1 {
		if between := attack.Between(king, snipers.First()) & p.byType[NoPieceType]; between == 0 {
			checkers |= snipers & -snipers
		} else if between&(between-1) == 0 {
			shields |= between
		}
	}
	return checkers, shields
}

// findChecks sets the checkers and pins of the side to move.
func (p *Position) findChecks() {
	us := p.Turn()
	king, enemy := p.King(us), p.Side(us.Other())
	steppers := attack.Knight(king)&p.byType[Knight] | pawnCaptures[us][king&63]&p.byType[Pawn]
	p.checkers, p.pinned = steppers&enemy, 0
	if snipers := p.snipers(king) & enemy; snipers != 0 {
		checkers, shields := p.traceSnipers(king, snipers)
		p.checkers, p.pinned = p.checkers|checkers, shields&^enemy
	}
}

// safeForKing returns those of the squares that no enemy piece would attack if the mover's king left
// its own. A king has few squares to go to, so looking out from them beats mapping every attack.
func (p *Position) safeForKing(squares bitboard.Set) bitboard.Set {
	them := p.Turn().Other()
	enemy := p.Side(them)
	squares &^= p.PawnAttacks(them) | attack.King(p.King(them))
	knights := p.byType[Knight] & enemy
	diagonal := p.diagonal() & enemy
	straight := p.straight() & enemy
	occupied := p.blockers().toggled(p.byType[King] &^ enemy)
	for b := squares; b != 0; b = b.Rest() {
		if s := b.First(); attack.Knight(s)&knights != 0 ||
			attack.BishopRays(s)&diagonal != 0 && occupied.bishop(s)&diagonal != 0 ||
			attack.RookRays(s)&straight != 0 && occupied.rook(s)&straight != 0 {
			squares ^= b & -b
		}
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
		if p.attackers(p.King(us), p.blockers().toggled(pawn|victim|s.Set()))&p.Side(us.Other())&^victim != 0 {
			pawns ^= pawn
		}
	}
	return pawns
}
