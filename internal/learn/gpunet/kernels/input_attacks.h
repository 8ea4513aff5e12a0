// Attacks: the twin of nnue's input_attacks.go. All the pieces of a kind move as one set, so the lanes of
// a warp stay in step whatever their boards hold, and no table is read.
#pragma once
#include "description.h"

DEVICE u64 kingSteps(u64 set) {
  u64 sides = west(set) | east(set), row = sides | set;
  return sides | row << 8 | row >> 8;
}

DEVICE u64 knightJumps(u64 set) {
  u64 near = west(set) | east(set), far = west(west(set)) | east(east(set));
  return near << 16 | near >> 16 | far << 8 | far >> 8;
}

template <int BY> DEVICE u64 shifted(u64 set) {
  if constexpr (BY > 0) return set << BY;
  else return set >> -BY;
}

// Kogge and Stone's fill, in one direction. A step can end only on the squares in landing.
template <int STEP> DEVICE u64 slide(u64 set, u64 empty, u64 landing) {
  empty &= landing;
  set |= empty & shifted<STEP>(set);
  empty &= shifted<STEP>(empty);
  set |= empty & shifted<2 * STEP>(set);
  empty &= shifted<2 * STEP>(empty);
  set |= empty & shifted<4 * STEP>(set);
  return shifted<STEP>(set) & landing;
}

DEVICE u64 reachOf(int type, int side, u64 set, u64 empty) {
  if (type == PAWN) return pawnAttacks(set, side);
  if (type == KNIGHT) return knightJumps(set);
  if (type == KING) return kingSteps(set);
  u64 reach = 0;
  if (type != ROOK) {
    reach |= slide<9>(set, empty, ~FILE_A) | slide<-7>(set, empty, ~FILE_A);
    reach |= slide<7>(set, empty, ~FILE_H) | slide<-9>(set, empty, ~FILE_H);
  }
  if (type != BISHOP) {
    reach |= slide<1>(set, empty, ~FILE_A) | slide<-1>(set, empty, ~FILE_H);
    reach |= slide<8>(set, empty, ~0ull) | slide<-8>(set, empty, ~0ull);
  }
  return reach;
}

// The pieces, and the empty squares beside the other king, on which a kind of attacker bears.
DEVICE u64 targetsOf(const Board& b, int kind) {
  int type = kind / 2 + 1, side = kind % 2;
  u64 ours = b.side(side), empty = ~b.occupied();
  u64 wanted = (b.occupied() & ~b.kings()) | (kingSteps(b.kings() & ~ours) & empty);
  if (type == PAWN) wanted &= ~b.pawns();
  return reachOf(type, side, b.ofType(type) & ours, empty) & wanted;
}

DEVICE void listAttacks(const Description& d, u32 flips, const Board& b, int kind, u64 targets, RowList& list) {
  flips |= (flips & BLACK_BIT * BOTH_HALVES) << 1;  // the attacker's colour too
  while (targets) {
    int square = pop(targets);
    u32 input = __ldg(&d.tables->attackBases[kind][b.pieceAt(square)]) + square;
    list.add((input * BOTH_HALVES ^ flips) + d.firstAttack * BOTH_HALVES);
  }
}
