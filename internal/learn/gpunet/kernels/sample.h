// train.Sample: a position to learn from, turned so that White is to move.
#pragma once
#include "board.h"

struct alignas(16) Sample {
  u64 occupied;
  u64 pieces[2];  // four bits for each occupied square: the type, and 8 for the opponent's
  short score;
  u8 result, count;
  u8 kings[2], unused[2];

  DEVICE Board board() const {
    Board b = {};
    u64 set = occupied;
    for (int i = 0; set; i++) {
      int piece = (i < 16 ? pieces[0] : pieces[1]) >> i % 16 * 4 & 15;
      b.put(pop(set), piece & 7, piece >> 3);
    }
    return b;
  }
};
