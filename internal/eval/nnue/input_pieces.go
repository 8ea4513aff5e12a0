package nnue

import (
	"github.com/framchess/fram/bitboard"
	"github.com/framchess/fram/chess"
)

// Features is the number of rows for pieces on squares in each king bucket.
const Features = 768

// Row defines the row of InputWeights for a piece:
// king bucket × 768 + (piece type - 1) × 128 + 64 if it is the opponent's + the square as seen.
func (v View) Row(piece chess.Piece, s chess.Square) int {
	seen := manOf(piece.Color(), s) ^ v.flip()
	return v.bucket()*Features + int(piece.Type()-1)*128 + seen
}

// listPieces lists the rows of b's pieces on the given squares.
func listPieces(list *pieceList, b *Board, squares bitboard.Set, l lens) {
	count := 0
	for rest := squares & b.occupied(); rest != 0; rest = rest.Rest() {
		s := first(rest)
		input := RowPair((b.typeAt(s)-1)*128 | b.manAt(s))
		list.rows[count&63] = (input*bothHalves ^ l.flips) + l.buckets
		count++
	}
	list.count = count
}
