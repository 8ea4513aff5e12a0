package polyglot

import "github.com/framchess/fram/chess"

// Where each kind of number starts in random. The pieces come first.
const (
	castlingKeys  = 768
	enPassantKeys = 772
	whiteToMove   = 780
)

// Key returns the position's key in a book.
//
// The en passant file counts whenever one of the mover's pawns stands beside the pawn that has just
// jumped, even if it is pinned. In Chess960 a castling right counts only by its side of the king.
func Key(p chess.Position) uint64 {
	var key uint64
	for s, piece := range p.All() {
		kind := 2*int(piece.Type()-chess.Pawn) + int(piece.Color().Other())
		key ^= random[64*kind+int(s)]
	}
	for rook := range p.CastlingRooks().Squares() {
		owner := p.PieceAt(rook).Color()
		right := 2 * int(owner)
		if rook < p.King(owner) {
			right++
		}
		key ^= random[castlingKeys+right]
	}
	if s, jumped := p.SkippedSquare(); jumped && p.PawnAttacks(p.Turn()).Has(s) {
		key ^= random[enPassantKeys+s.File()]
	}
	if p.Turn() == chess.White {
		key ^= random[whiteToMove]
	}
	return key
}
