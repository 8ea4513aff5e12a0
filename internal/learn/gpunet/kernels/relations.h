// The relations that differ between two boards: the twin of nnue's differ.go.
#pragma once
#include "input_attacks.h"
#include "input_pawnpairs.h"

// Each of 32 pieces bears on at most 8 others and 7 squares beside a king. A pawn's share of pairs is less.
constexpr int MAX_RELATIONS = 32 * 15;

// Lists the relations that now has and was lacks, and the reverse. An empty was stands for nothing.
// targets holds those of was, and is left with those of now.
DEVICE void compareRelations(const Description& d, u32 views, const Board& was, const Board& now, u64* targets,
                             RowList& added, RowList& removed) {
  u32 flips = views & FLIP_BITS * BOTH_HALVES;
  u64 changed = now.differences(was);
  if (d.firstAttack >= 0) {
#pragma unroll 1
    for (int kind = 0; kind < ATTACKER_KINDS; kind++) {
      u64 before = was.occupied() ? targets[kind] : 0, after = targetsOf(now, kind);
      u64 kept = before & after & ~changed;  // an attack on a square whose contents have changed is a new one
      targets[kind] = after;
      listAttacks(d, flips, now, kind, after & ~kept, added);
      listAttacks(d, flips, was, kind, before & ~kept, removed);
    }
  }
  if (d.firstPawnPair >= 0) {
    listPawnPairs(d, flips, now, changed, added);
    listPawnPairs(d, flips, was, changed, removed);
  }
}
