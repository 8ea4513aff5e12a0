// Attack tables in shared memory, and the two ways to find a slider's attacks. Code that needs
// sliders is a template on Fold or Hyperbola.
#pragma once
#include "../../gpunet/kernels/bits.h"

enum { RANK, FILE_LINE, DIAGONAL, ANTIDIAGONAL };

struct alignas(16) FoldLookup {
  u64 irrelevant;
  u32 multiplier;
  int offset;
};

// Built by tables.go. FoldingHash's entries follow it, if they are used, and then the feature lists.
struct Tables {
  u64 lines[4][64];  // without the square itself
  u64 knight[64], king[64];
  u8 reduction[32][32];  // by depth and number of the move
  FoldLookup fold[4][64];
};

struct TableSource {
  const u64* words;
  long long count;
};

#ifdef FRAM_STANDIN
DEVICE u64* sharedWords() { return (u64*)standin::dynamicShared; }
#else
extern __shared__ uint4 dynamicShared[];
DEVICE u64* sharedWords() { return (u64*)dynamicShared; }
#endif

DEVICE const Tables& tables() { return *(const Tables*)sharedWords(); }

// Every thread of a block calls this first.
DEVICE void loadTables(TableSource source) {
  for (int i = threadIdx.x; i < source.count; i += blockDim.x) sharedWords()[i] = source.words[i];
  __syncthreads();
}

// FoldingHash, by dangi12012: one 32-bit multiplication for each line.
struct Fold {
  static DEVICE u64 along(int line, int square, u64 occupied) {
    FoldLookup lookup = tables().fold[line][square];
    u64 o = occupied | lookup.irrelevant;
    u32 folded = u32(o >> 32) ^ u32(o) * 3;
    return sharedWords()[int(sizeof(Tables) / 8) + lookup.offset + int(folded * lookup.multiplier >> 26)];
  }
};

// Hyperbola quintessence: a borrow runs up to the first blocker, and bit reversal gives the way down.
struct Hyperbola {
  static DEVICE u64 along(int line, int square, u64 occupied) {
    u64 mask = tables().lines[line][square], o = occupied & mask;
    return ((o - bit(square)) ^ __brevll(__brevll(o) - bit(63 - square))) & mask;
  }
};

template <class Sliders> DEVICE u64 bishopAttacks(int square, u64 occupied) {
  return Sliders::along(DIAGONAL, square, occupied) | Sliders::along(ANTIDIAGONAL, square, occupied);
}

template <class Sliders> DEVICE u64 rookAttacks(int square, u64 occupied) {
  return Sliders::along(RANK, square, occupied) | Sliders::along(FILE_LINE, square, occupied);
}

// The line that two squares share, without a. They must share one.
DEVICE u64 lineThrough(int a, int b) {
  int files = (a & 7) - (b & 7), ranks = (a >> 3) - (b >> 3);
  return tables().lines[!ranks ? RANK : !files ? FILE_LINE : files == ranks ? DIAGONAL : ANTIDIAGONAL][a];
}

DEVICE u64 between(int a, int b) { return lineThrough(a, b) & span(a, b) & ~bit(b); }
