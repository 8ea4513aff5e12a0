// train.Sample: a position to learn from, turned so that White is to move.
#pragma once
#include "bits.h"

struct alignas(16) Sample {
  u64 occupied;
  u64 pieces[2];  // four bits for each occupied square: the type, and 8 for the opponent's
  short score;
  u8 result, count;
  u8 kings[2], unused[2];
};
