// What package nnue says about a network's shape. Package gpunet fills it in.
#pragma once
#include "board.h"

constexpr int ATTACKER_KINDS = 12;  // (type - 1) × 2 + colour

// nnue.Tables.
struct InputTables {
  u16 views[2][64];
  u16 pieceBases[16];
  u16 attackBases[ATTACKER_KINDS][16];
  u16 pawnPairs[128][128];
  u16 outputBuckets[33];
};

struct Description {
  const InputTables* tables;
  int bucketRows;                  // of pieces, in each king bucket
  int firstAttack, firstPawnPair;  // negative for a family that the network lacks
  int inputUnit, outputUnit, scale;

  DEVICE int outputBucket(int pieces) const { return __ldg(&tables->outputBuckets[pieces]); }
};

// Views and rows come in pairs, White's in the low half and Black's in the high, as in nnue.RowPair.
constexpr u32 BOTH_HALVES = 0x10001;
DEVICE u32 halfOf(u32 pair, int side) { return pair >> 16 * side & 0xffff; }

// An nnue.View is a king bucket above the bits that flip a man: a colour and a square.
constexpr int FLIP_WIDTH = 7, FLIP_BITS = (1 << FLIP_WIDTH) - 1, BLACK_BIT = 64;

DEVICE u32 viewsOf(const Description& d, const Board& b) {
  return __ldg(&d.tables->views[WHITE][b.king(WHITE)]) | u32(__ldg(&d.tables->views[BLACK][b.king(BLACK)])) << 16;
}

struct RowList {
  u32* pairs;
  int count;

  DEVICE void add(u32 pair) { pairs[count++] = pair; }
};
