// Squares and sets of squares. a1 is 0, b1 is 1 and h8 is 63.
#pragma once

#define DEVICE __device__ __forceinline__

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;

constexpr u32 WARP = 0xffffffff;
constexpr u64 FILE_A = 0x0101010101010101, FILE_H = FILE_A << 7, RANK_1 = 0xff, RANK_8 = RANK_1 << 56;
constexpr u64 LIGHT_SQUARES = 0x55aa55aa55aa55aa;
enum { WHITE, BLACK };

DEVICE u64 bit(int square) { return 1ull << square; }
DEVICE bool has(u64 set, int square) { return set >> square & 1; }
DEVICE bool many(u64 set) { return set & (set - 1); }
DEVICE int first(u64 set) { return __ffsll(set) - 1; }
DEVICE int pop(u64& set) {
  int square = first(set);
  set &= set - 1;
  return square;
}

DEVICE u64 forward(u64 set, int side) { return side == WHITE ? set << 8 : set >> 8; }
DEVICE u64 west(u64 set) { return (set & ~FILE_A) >> 1; }
DEVICE u64 east(u64 set) { return (set & ~FILE_H) << 1; }
DEVICE u64 pawnAttacks(u64 pawns, int side) { return west(forward(pawns, side)) | east(forward(pawns, side)); }

// The squares numbered from a to b or from b to a, both included.
DEVICE u64 span(int a, int b) { return (~0ull << a ^ ~0ull << b) | bit(a) | bit(b); }

DEVICE int clamp(int n, int low, int high) { return min(max(n, low), high); }
DEVICE int threadNumber() { return blockIdx.x * blockDim.x + threadIdx.x; }
