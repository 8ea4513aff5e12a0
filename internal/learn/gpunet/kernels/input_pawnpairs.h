// Pawn pairs: the twin of nnue's input_pawnpairs.go.
#pragma once
#include "description.h"

// Lists b's pairs that have a pawn on one of the changed squares.
DEVICE void listPawnPairs(const Description& d, u32 flips, const Board& b, u64 changed, RowList& list) {
  auto manAt = [&](int square) { return u32(has(b.black, square) * BLACK_BIT | square) * BOTH_HALVES ^ flips; };
  u64 partners = b.pawns();
  for (u64 rest = partners & changed; rest;) {
    int square = pop(rest);
    partners ^= bit(square);  // so that a pair of two changed pawns is listed once
    u64 file = FILE_A << (square & 7);
    u32 pawn = manAt(square);
    for (u64 near = partners & (west(file) | file | east(file)); near;) {
      u32 other = manAt(pop(near));
      u32 white = __ldg(&d.tables->pawnPairs[halfOf(pawn, WHITE)][halfOf(other, WHITE)]);
      u32 black = __ldg(&d.tables->pawnPairs[halfOf(pawn, BLACK)][halfOf(other, BLACK)]);
      list.add((white | black << 16) + d.firstPawnPair * BOTH_HALVES);
    }
  }
}
