// Move ordering. A move's order sits above it in one word, so the best move is the largest word.
#pragma once
#include "tree.h"

enum { ORDER_QUIET = 20000, ORDER_DOUBTFUL = 40000, ORDER_KILLER = 42000, ORDER_CAPTURE = 44000, ORDER_HASH = 60000 };
constexpr int HISTORY_LIMIT = 12000;

DEVICE short& historyOf(Tree& t, const Position& p, Move m) {
  return t.history[p.turn << 9 | p.board.typeAt(fromOf(m)) << 6 | toOf(m)];
}

// danger is what the opponent attacks.
template <class Sliders> DEVICE void orderMoves(Tree& t, const Node& n, Move hashMove, Move killer, u64 danger) {
  const Position& p = n.position;
  int king = p.board.king(p.turn ^ 1);
  u64 diagonal = bishopAttacks<Sliders>(king, p.board.occupied()), straight = rookAttacks<Sliders>(king, p.board.occupied());
  u32* list = t.moves + n.list;
  for (int i = 0; i < n.count; i++) {
    Move m = list[i];
    int mover = p.board.typeAt(fromOf(m)), victim = has(p.them(), toOf(m)) ? p.board.typeAt(toOf(m)) : p.isPassant(m) * PAWN;
    bool guarded = has(danger, toOf(m));
    int order;
    if (m == hashMove) {
      order = ORDER_HASH;
    } else if (promotionOf(m)) {
      order = promotionOf(m) == QUEEN ? ORDER_CAPTURE + 16 * QUEEN + victim : 1;
    } else if (victim) {
      order = (guarded && valueOf(mover) > valueOf(victim) ? ORDER_DOUBTFUL : ORDER_CAPTURE) + 16 * victim - mover;
    } else if (m == killer) {
      order = ORDER_KILLER;
    } else {
      u64 checks = (mover == KNIGHT ? tables().knight[king] : 0) | (mover == BISHOP || mover == QUEEN ? diagonal : 0) |
                   (mover == ROOK || mover == QUEEN ? straight : 0);
      order = ORDER_QUIET + historyOf(t, p, m) + 4000 * has(checks, toOf(m));
      if (mover != PAWN) order += 600 * has(danger, fromOf(m)) - 1200 * guarded;
    }
    list[i] = u32(order) << 16 | m;
  }
}

// Returns the best move that is left, with its order.
DEVICE u32 takeBest(Tree& t, Node& n) {
  u32 *list = t.moves + n.list, best = list[n.picked];
  int where = n.picked;
  for (int i = n.picked + 1; i < n.count; i++)
    if (u32 word = list[i]; word > best) best = word, where = i;
  list[where] = list[n.picked];
  return list[n.picked++] = best;
}

// Rewards the quiet move that cut off, at the cost of the last few before it.
DEVICE void rewardQuiet(Tree& t, const Node& n, int ply) {
  int bonus = min(1600, 250 * n.depth - 100);
  t.killers[ply] = n.move;
  for (int i = max(0, n.picked - 12); i < n.picked; i++) {
    Move m = t.moves[n.list + i] & 0xffff;
    if (!n.position.isQuiet(m)) continue;
    short& history = historyOf(t, n.position, m);
    history += (m == n.move ? bonus : -bonus) - history * bonus / HISTORY_LIMIT;
  }
}
