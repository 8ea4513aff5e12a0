package nnue

import "github.com/framchess/fram/chess"

// Tables is how the engine numbers a shape's rows and outputs, as plain data that a GPU's kernels can take.
type Tables struct {
	Views         [2][64]View // by side, and the square of its king
	PieceBases    [16]uint16  // White's unmirrored row for each chess.Piece on a1
	AttackBases   [len(targets{})][16]uint16
	PawnPairs     [128][128]uint16
	OutputBuckets [33]uint16 // by the number of pieces
}

// Tables returns the shape's tables. Each family's rows are counted from 0.
func (s *Shape) Tables() *Tables {
	t := &Tables{Views: s.views(), AttackBases: attackBases, PawnPairs: pawnPairs.row}
	for _, side := range [2]chess.Color{chess.White, chess.Black} {
		for kind := chess.Pawn; kind <= chess.King; kind++ {
			piece := chess.NewPiece(side, kind)
			t.PieceBases[piece] = uint16(View(0).Row(piece, 0))
		}
	}
	for pieces := 1; pieces < len(t.OutputBuckets); pieces++ {
		t.OutputBuckets[pieces] = uint16(s.OutputBucket(pieces))
	}
	return t
}
