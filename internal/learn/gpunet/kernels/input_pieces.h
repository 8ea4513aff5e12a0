// Pieces on squares: the twin of nnue's input_pieces.go.
#pragma once
#include "description.h"

// White's unmirrored row, in the first king bucket.
DEVICE u32 pieceInput(const Description& d, const Board& b, int square) {
  return __ldg(&d.tables->pieceBases[b.pieceAt(square)]) + square;
}

DEVICE u32 pieceRow(const Description& d, u32 view, u32 input) {
  return (view >> FLIP_WIDTH) * d.bucketRows + (input ^ (view & FLIP_BITS));
}
