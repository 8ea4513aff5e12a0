// What a search keeps in memory between its steps, and its hash table.
#pragma once
#include "movegen.h"

constexpr int MAX_PLY = 40, MAX_DEPTH = 24, MAX_GAME = 400, MOVE_STACK = 2048;
constexpr int INFINITE = 32000, MATE = 31000, MIN_MATE = 30000, MAX_EVAL = 20000;

// How a node is searching its present child.
enum Probe : u8 { PASS, REDUCED, ZERO_WINDOW, FULL_WINDOW };

// The local variables of one call of a recursive search.
struct Node {
  Position position;
  u64 key;
  u16 move, bestMove;
  u16 list;  // where its moves start on the move stack
  short alpha, beta, best, eval;
  signed char depth;
  Probe probe;
  u8 count, picked, searched;  // moves
  bool pv, check, improving, raisedAlpha;
};

// What the search does next at the top node.
enum Phase : int { ENTER, PICK, LEAVE };

struct Tree {
  Node stack[MAX_PLY];
  Phase phase;
  int ply, value;  // value is the top node's, when it is left
  int nodes, rootDepth, rootMove, rootScore;
  int played;                    // plies of the game before the root
  u64 keys[MAX_GAME + MAX_PLY];  // of the game, then of the line being searched
  u16 killers[MAX_PLY + 1];
  short history[2 * 8 * 64];  // by side, piece type and destination
  u32 moves[MOVE_STACK];      // order << 16 | move
};

enum { LOWER = 1, UPPER = 2, EXACT = LOWER | UPPER };

struct Entry {
  Move move;
  int score, depth, bound;

  // Whether the score is known to lie on the same side of limit as the true one.
  DEVICE bool decides(int limit) const { return bound & (score >= limit ? LOWER : UPPER); }
};

// One game's own table, which always replaces. Mates are stored by their distance from the node.
struct HashTable {
  u64* slots;
  u32 mask;

  static DEVICE int shiftMate(int score, int plies) { return score > MIN_MATE ? score + plies : score < -MIN_MATE ? score - plies : score; }

  DEVICE Entry read(u64 key, int ply) const {
    u64 word = slots[key & mask];
    if ((word ^ key) >> 40) return {};
    return {Move(word & 0xffff), shiftMate(short(word >> 16), -ply), int(word >> 34 & 63), int(word >> 32 & 3)};
  }

  DEVICE void write(u64 key, int ply, Entry e) const {
    slots[key & mask] = key >> 40 << 40 | u64(e.depth) << 34 | u64(e.bound) << 32 | u32(shiftMate(e.score, ply)) << 16 | e.move;
  }
};
