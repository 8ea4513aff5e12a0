// The pieces on a board.
#pragma once
#include "bits.h"

enum { NONE, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING };

// A quad-bitboard, which fits in eight registers: bit2, bit1 and bit0 spell each square's piece type.
struct alignas(16) Board {
  u64 black, bit0, bit1, bit2;

  DEVICE u64 occupied() const { return bit0 | bit1 | bit2; }
  DEVICE u64 side(int s) const { return s == BLACK ? black : occupied() ^ black; }
  DEVICE u64 pawns() const { return bit0 & ~bit1 & ~bit2; }
  DEVICE u64 knights() const { return ~bit0 & bit1 & ~bit2; }
  DEVICE u64 diagonal() const { return bit0 & (bit1 | bit2); }  // bishops and queens
  DEVICE u64 straight() const { return bit2 & ~bit1; }          // rooks and queens
  DEVICE u64 kings() const { return bit1 & bit2; }
  DEVICE int king(int s) const { return first(kings() & side(s)); }
  DEVICE int typeAt(int square) const { return has(bit0, square) | has(bit1, square) << 1 | has(bit2, square) << 2; }
  DEVICE int pieceAt(int square) const { return typeAt(square) | has(black, square) << 3; }  // a chess.Piece

  DEVICE u64 ofType(int type) const { return (type & 1 ? bit0 : ~bit0) & (type & 2 ? bit1 : ~bit1) & (type & 4 ? bit2 : ~bit2); }

  // The squares whose contents differ.
  DEVICE u64 differences(const Board& b) const { return (black ^ b.black) | (bit0 ^ b.bit0) | (bit1 ^ b.bit1) | (bit2 ^ b.bit2); }

  DEVICE void clear(u64 set) {
    black &= ~set;
    bit0 &= ~set;
    bit1 &= ~set;
    bit2 &= ~set;
  }

  DEVICE void put(int square, int type, int s) {
    black |= u64(s) << square;
    bit0 |= u64(type & 1) << square;
    bit1 |= u64(type >> 1 & 1) << square;
    bit2 |= u64(type >> 2) << square;
  }

  // The pieces of both sides that attack a square. Only the player has the tables for it.
  template <class Sliders> DEVICE u64 attackers(int square, u64 blockers) const;

  DEVICE bool insufficientMaterial() const {
    if (pawns() | straight()) return false;
    if (knights()) return !many(knights() | diagonal());
    return !(diagonal() & LIGHT_SQUARES) || !(diagonal() & ~LIGHT_SQUARES);
  }
};
