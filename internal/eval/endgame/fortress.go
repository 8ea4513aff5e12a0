package endgame

import (
	"slices"

	"github.com/framchess/fram/attack"
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// holdsTheCorner reports whether the defending king has reached the corner where all the pawns would
// queen, or will in time, and no piece can drive it out. The pawns are on one rook's file.
func holdsTheCorner(p *chess.Position, ahead chess.Color) bool {
	pawns := p.Pieces(ahead, chess.Pawn)
	corner := ahead.Relative(bitboard.SquareAt(pawns.First().File(), 7))
	wrongColour := bitboard.LightSquares
	if wrongColour.Has(corner) {
		wrongColour = bitboard.DarkSquares
	}
	bishops := pieces(p, ahead)
	if bishops&^(p.ByType(chess.Bishop)&wrongColour) != 0 {
		return false
	}

	// The king must be beside the corner before a pawn or the other king can shut it out.
	steps := p.King(ahead).Distance(corner) - 3
	for s := range pawns.Squares() {
		steps = min(steps, s.Distance(corner)-1)
	}
	if p.Turn() != ahead {
		steps++
	}
	barred := p.Occupied() | p.PawnAttacks(ahead)
	for s := range bishops.Squares() {
		barred |= attack.Bishop(s, p.Occupied())
	}
	reach := p.King(ahead.Other()).Set()
	for range steps {
		reach |= anyStep(reach) &^ barred
	}
	return reach&(corner.Set()|attack.King(corner)) != 0
}

// nook is a corner that a king holds against a minor piece and a pawn, as Black on the queen's side.
type nook struct {
	piece    chess.PieceType
	pieceOn  bitboard.Set
	pawn     chess.Square
	defender bitboard.Set // the pawn that Black needs, if any
	kingOn   bitboard.Set
}

var nooks = [...]nook{
	{chess.Knight, ^bitboard.Of(bitboard.B6, bitboard.C7), bitboard.A7, 0, bitboard.Of(bitboard.A8, bitboard.B7)},
	{chess.Bishop, bitboard.A7.Set(), bitboard.B6, 0, bitboard.Of(bitboard.A8, bitboard.B7)},
	{chess.Bishop, bitboard.LightSquares, bitboard.A6, bitboard.A7.Set(), bitboard.Of(bitboard.A8, bitboard.B8, bitboard.C8, bitboard.C7)},
	{chess.Bishop, bitboard.Full, bitboard.B6, bitboard.B7.Set(), bitboard.Of(bitboard.A8, bitboard.B8)},
}

// holdsANook reports whether the defender is in one of nooks. The side ahead has one pawn.
func holdsANook(p *chess.Position, ahead chess.Color) bool {
	piece := pieces(p, ahead)
	if piece.Count() != 1 {
		return false
	}
	pawn := p.Pieces(ahead, chess.Pawn).First()
	flip := ahead.Relative(bitboard.A1)
	if pawn.File() >= 4 {
		flip = flip.FlipFile()
	}
	var defenders bitboard.Set
	for s := range p.Pieces(ahead.Other(), chess.Pawn).Squares() {
		defenders |= (s ^ flip).Set()
	}
	return slices.ContainsFunc(nooks[:], func(n nook) bool {
		attacked := n.pawn == pawn^flip && p.ByType(n.piece)&piece != 0 && n.pieceOn.Has(piece.First()^flip)
		return attacked && n.kingOn.Has(p.King(ahead.Other())^flip) && defenders&n.defender == n.defender
	})
}

// isWalledIn reports whether a side, whose pawns are all blocked by pawns, can never take a pawn or bring
// its king to the other.
func isWalledIn(p *chess.Position, c chess.Color) bool {
	own, enemy := p.Pieces(c, chess.Pawn), p.Pieces(c.Other(), chess.Pawn)
	if _, passant := p.EnPassant(); passant || p.PawnAttacks(c)&enemy != 0 || p.Pieces(c, chess.Knight) != 0 {
		return false
	}
	guarded := p.PawnAttacks(c.Other())
	byKing := spread(p.King(c).Set(), ^(own | guarded), anyStep)
	byPieces := spread(p.Pieces(c, chess.Bishop), ^own, diagonalStep) |
		spread(p.Pieces(c, chess.Rook), ^own, straightStep) |
		spread(p.Pieces(c, chess.Queen), ^own, anyStep)
	return (byKing|byPieces)&enemy == 0 && !anyStep(byKing).Has(p.King(c.Other()))
}

// spread returns the squares that any number of steps over open ones can reach.
func spread(from, open bitboard.Set, step func(bitboard.Set) bitboard.Set) bitboard.Set {
	for {
		grown := from | step(from)&open
		if grown == from {
			return from
		}
		from = grown
	}
}

func straightStep(b bitboard.Set) bitboard.Set { return b.North() | b.South() | b.East() | b.West() }
func anyStep(b bitboard.Set) bitboard.Set      { return straightStep(b) | diagonalStep(b) }

func diagonalStep(b bitboard.Set) bitboard.Set {
	beside := b.East() | b.West()
	return beside.North() | beside.South()
}
