// The static evaluation: the engine's network, and its rule for a bare king.
#pragma once
#include "network.h"

DEVICE int fromCentre(int square) { return max(3 - square % 8, square % 8 - 4) + max(3 - square / 8, square / 8 - 4); }

// endgame.BareKing, which a test holds this to.
DEVICE bool bareKingScore(const Position& p, int& score) {
  const Board& b = p.board;
  if (many(b.side(WHITE)) && many(b.black)) return false;
  int strong = many(b.black), hunter = b.king(strong), prey = b.king(strong ^ 1);
  u64 bishops = b.diagonal() & ~b.straight();
  if (b.straight() || (bishops & LIGHT_SQUARES && bishops & ~LIGHT_SQUARES) || __popcll(b.knights()) > 2) {
    score = 60 * fromCentre(prey);
  } else if (bishops && b.knights()) {
    int corner = bishops & LIGHT_SQUARES ? prey ^ 7 : prey;
    score = 220 * abs(corner % 8 + corner / 8 - 7) + 20 * fromCentre(prey);
  } else {
    score = 0;
    return !b.pawns();
  }
  score += 6000 + 50 * (7 - max(abs(hunter % 8 - prey % 8), abs(hunter / 8 - prey / 8)));
  for (u64 set = b.occupied(); set;) {
    int square = pop(set), type = b.typeAt(square);
    score += 2 * valueOf(type) + (type == PAWN ? 40 * ((square ^ 56 * strong) / 8) : 0);
  }
  if (strong != p.turn) score = -score;
  return true;
}

// Returns p's score for the mover, where wanted. All 32 lanes must call it together.
DEVICE int evaluate(const Network& net, bool wanted, const Position& p, Summed& summed, u32* lists) {
  int known = 0;
  bool neural = wanted && !bareKingScore(p, known);
  int score = networkScore(net, neural, p, summed, lists);
  return neural ? score : known;
}
