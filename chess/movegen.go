package chess

import (
	"iter"
	"slices"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
)

// MaxMoves is more than the number of legal moves in any position, reachable or not.
const MaxMoves = 512

// MoveList is room for a position's moves, so that generating them allocates nothing.
type MoveList [MaxMoves]Move

// Stage selects some of the legal moves.
type Stage uint8

// The stages. In check, each holds only evasions.
const (
	Noisy    Stage = 1 << iota // captures and promotions
	Quiet                      // all other moves, castling included
	AllMoves = Noisy | Quiet
)

const backRanks = bitboard.Rank1 | bitboard.Rank8

// LegalMoves returns the legal moves in a new slice.
func (p Position) LegalMoves() []Move {
	var list MoveList
	return slices.Clone(p.Generate(&list, AllMoves))
}

// Moves yields the legal moves.
func (p Position) Moves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		var list MoveList
		for _, m := range p.Generate(&list, AllMoves) {
			if !yield(m) {
				return
			}
		}
	}
}

// evasionMask returns where a piece other than the king must land: anywhere, or in a single check on
// the checker or in its way.
func (p *Position) evasionMask(king Square) bitboard.Set {
	switch {
	case p.checkers == 0:
		return bitboard.Full
	case p.checkers.Many():
		return 0
	}
	return p.checkers | attack.Between(king, p.checkers.First())
}

// pawnTargets returns the destinations of the mover's pawns, en passant aside.
func (p *Position) pawnTargets(king Square, mask bitboard.Set) (single, double, east, west bitboard.Set) {
	us := p.Turn()
	pawns := p.Pieces(us, Pawn)
	empty := ^p.Occupied()
	enemy := p.Side(us.Other()) & mask
	free := pawns &^ p.pinned
	pushers := free | pawns&bitboard.FileOf(king)
	if us == White { // constant shifts are cheaper than advance
		single = pushers.North() & empty
		double = (single & bitboard.Rank3).North() & empty
		east, west = (free&^bitboard.FileH)<<9&enemy, (free&^bitboard.FileA)<<7&enemy
	} else {
		single = pushers.South() & empty
		double = (single & bitboard.Rank6).South() & empty
		east, west = (free&^bitboard.FileH)>>7&enemy, (free&^bitboard.FileA)>>9&enemy
	}
	for b := pawns & p.pinned; b != 0; b = b.Rest() {
		pawn, pinner := b&-b, enemy&attack.Line(king, b.First())
		east |= advance(us, pawn.East()) & pinner
		west |= advance(us, pawn.West()) & pinner
	}
	return single & mask, double & mask, east, west
}

func (l *MoveList) add(n uint, from Square, targets bitboard.Set) uint {
	for origin := Move(from) << 6; targets != 0; targets = targets.Rest() {
		l[n%MaxMoves] = origin | Move(targets.First())
		n++
	}
	return n
}

// addPawns adds the moves that reach the targets by a step of the given size.
func (l *MoveList) addPawns(n uint, step int, targets bitboard.Set) uint {
	for ; targets != 0; targets = targets.Rest() {
		l[n%MaxMoves] = Move(int(targets.First())*65 - step<<6)
		n++
	}
	return n
}

func (l *MoveList) addPromotions(n uint, step int, targets bitboard.Set) uint {
	for to := range targets.Squares() {
		for t := Queen; t >= Knight; t-- {
			l[n%MaxMoves] = NewPromotion(to-Square(step), to, t)
			n++
		}
	}
	return n
}

// Generate writes the legal moves of a stage into list and returns that part of it.
func (p *Position) Generate(list *MoveList, stage Stage) []Move {
	us := p.Turn()
	own := p.Side(us)
	occupied := p.Occupied()
	king := p.King(us)
	if own == 0 {
		return nil
	}
	mask, up := p.evasionMask(king), forward(us)
	single, double, east, west := p.pawnTargets(king, mask)

	var n uint
	var targets bitboard.Set
	if stage&Noisy != 0 {
		targets = occupied &^ own
		if (single|east|west)&backRanks != 0 {
			n = list.addPromotions(n, up+1, east&backRanks)
			n = list.addPromotions(n, up-1, west&backRanks)
			n = list.addPromotions(n, up, single&backRanks)
		}
		n = list.addPawns(n, up+1, east&^backRanks)
		n = list.addPawns(n, up-1, west&^backRanks)
		if p.passant != 0 {
			for b := p.passantCapturers(p.passant); b != 0; b = b.Rest() {
				n = list.add(n, b.First(), p.passant.Set())
			}
		}
	}
	if stage&Quiet != 0 {
		targets |= ^occupied
		n = list.addPawns(n, up, single&^backRanks)
		n = list.addPawns(n, 2*up, double)
	}

	mask &= targets
	free := own &^ p.pinned
	for b := p.byType[Knight] & free; b != 0; b = b.Rest() {
		from := b.First()
		n = list.add(n, from, attack.Knight(from)&mask)
	}
	for b := p.diagonal() & free; b != 0; b = b.Rest() {
		from := b.First()
		n = list.add(n, from, p.blockers().bishop(from)&mask)
	}
	for b := p.straight() & free; b != 0; b = b.Rest() {
		from := b.First()
		n = list.add(n, from, p.blockers().rook(from)&mask)
	}
	for b := p.pinned &^ p.byType[Pawn]; b != 0; b = b.Rest() {
		n = list.add(n, b.First(), p.pinnedTargets(king, b.First())&mask)
	}
	n = list.add(n, king, p.kingMoves(king, targets, stage&Quiet != 0))
	return list[:n]
}

// pinnedTargets returns the squares that a pinned piece attacks along its pin.
func (p *Position) pinnedTargets(king, from Square) bitboard.Set {
	return p.attacksFrom(from) & attack.Line(king, from)
}

// CountMoves returns the number of legal moves, faster than listing them.
func (p *Position) CountMoves() int {
	us := p.Turn()
	own, king := p.Side(us), p.King(us)
	if own == 0 {
		return 0
	}
	mask := p.evasionMask(king) &^ own
	single, double, east, west := p.pawnTargets(king, mask)
	n := (single | double).Count()
	if east|west != 0 {
		n += east.Count() + west.Count()
	}
	if (single|east|west)&backRanks != 0 {
		n += 3 * ((single & backRanks).Count() + (east & backRanks).Count() + (west & backRanks).Count())
	}
	if p.passant != 0 {
		n += p.passantCapturers(p.passant).Count()
	}
	for b := p.pinned &^ p.byType[Pawn]; b != 0; b = b.Rest() {
		n += (p.pinnedTargets(king, b.First()) & mask).Count()
	}
	return n + p.countPieceMoves(own, mask) + p.kingMoves(king, ^own, true).Count()
}

// countPieceMoves counts the moves into mask of the knights and sliders that are not pinned.
func (p *Position) countPieceMoves(own, mask bitboard.Set) (n int) {
	// A slider that its own pieces wall in needs no lookup.
	sideways := (^own).East() | (^own).West()
	free := own &^ p.pinned
	diagonal := p.diagonal() & free & (sideways.North() | sideways.South())
	straight := p.straight() & free & (sideways | (^own).North() | (^own).South())
	for b := p.byType[Knight] & free; b != 0; b = b.Rest() {
		n += (attack.Knight(b.First()) & mask).Count()
	}
	for b := diagonal; b != 0; b = b.Rest() {
		n += (p.blockers().bishop(b.First()) & mask).Count()
	}
	for b := straight; b != 0; b = b.Rest() {
		n += (p.blockers().rook(b.First()) & mask).Count()
	}
	return n
}

// IsLegal reports whether Generate would list m. Any value of m is safe.
func (p *Position) IsLegal(m Move) bool {
	us := p.Turn()
	from := m.From()
	to := m.To()
	own, piece := p.Side(us), p.board[from]
	if !own.Has(from) {
		return false
	}
	if piece.Type() == Pawn && backRanks.Has(to) {
		if t := PieceType(m >> 12); t < Knight || t > Queen {
			return false
		}
	} else if m>>12 != 0 {
		return false
	}

	king := p.King(us)
	var reach bitboard.Set
	switch piece.Type() {
	case King:
		if !(attack.King(from) &^ own).Has(to) {
			return p.kingMoves(king, 0, true).Has(to)
		}
		return p.attackers(to, p.blockers().toggled(from.Set()))&^own == 0
	case Pawn:
		if p.IsEnPassant(m) {
			return p.passantCapturers(to).Has(from)
		}
		reach = advance(us, from.Set()) &^ p.Occupied()
		reach |= advance(us, reach&(bitboard.Rank3<<(24*us&63))) &^ p.Occupied()
		reach |= pawnCaptures[us][from] & p.Side(us.Other())
	default:
		reach = p.attacksFrom(from) &^ own
	}
	return (reach & p.evasionMask(king)).Has(to) && (!p.pinned.Has(from) || attack.Line(king, from).Has(to))
}
