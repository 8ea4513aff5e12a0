// Legal moves.
#pragma once
#include "position.h"

constexpr int MAX_MOVES = 255;  // no position of a game is known to have over 218

// Fills a list with all legal moves, or with captures and queen promotions alone.
template <class Sliders> class Generator {
 public:
  int count = 0;
  u64 danger;  // what the opponent attacks, seeing through our king

  DEVICE Generator(const Position& position, bool onlyNoisy, u32* list)
      : p(position), b(position.board), list(list), noisy(onlyNoisy), occupied(b.occupied()),
        us(b.side(p.turn)), them(occupied ^ us), king(b.king(p.turn)) {
    findDanger();
    findChecksAndPins();
    addPieceMoves();
    addPawnMoves();
    if (p.passant) addPassant();
    if (!noisy && !checkers) addCastling();
  }

 private:
  const Position& p;
  const Board& b;
  u32* list;
  bool noisy;
  u64 occupied, us, them;
  int king;
  u64 checkers, pinned = 0;
  u64 evasions;  // where a piece other than the king may land

  DEVICE void add(Move m) {
    if (count < MAX_MOVES) list[count++] = m;
  }

  DEVICE void findDanger() {
    danger = pawnAttacks(b.pawns() & them, p.turn ^ 1) | tables().king[b.king(p.turn ^ 1)];
    for (u64 set = b.knights() & them; set;) danger |= tables().knight[pop(set)];
    for (u64 set = b.diagonal() & them; set;) danger |= bishopAttacks<Sliders>(pop(set), occupied ^ bit(king));
    for (u64 set = b.straight() & them; set;) danger |= rookAttacks<Sliders>(pop(set), occupied ^ bit(king));
  }

  DEVICE void findChecksAndPins() {
    checkers = them & ((pawnAttacks(bit(king), p.turn) & b.pawns()) | (tables().knight[king] & b.knights()));
    u64 snipers = (bishopAttacks<Sliders>(king, them) & b.diagonal()) | (rookAttacks<Sliders>(king, them) & b.straight());
    u64 blocks = 0;
    for (snipers &= them; snipers;) {
      int sniper = pop(snipers);
      u64 gap = between(king, sniper), blockers = gap & occupied;
      if (!blockers) checkers |= bit(sniper), blocks = gap;
      else if (!many(blockers)) pinned |= blockers;
    }
    evasions = !checkers ? ~0ull : many(checkers) ? 0 : checkers | blocks;
  }

  DEVICE void addAll(int from, u64 targets) {
    targets &= noisy ? them : ~us;
    if (has(pinned, from)) targets &= lineThrough(king, from);
    while (targets) add(makeMove(from, pop(targets)));
  }

  DEVICE void addPieceMoves() {
    for (u64 set = b.knights() & us; set; set &= set - 1) addAll(first(set), tables().knight[first(set)] & evasions);
    for (u64 set = b.diagonal() & us; set; set &= set - 1) addAll(first(set), bishopAttacks<Sliders>(first(set), occupied) & evasions);
    for (u64 set = b.straight() & us; set; set &= set - 1) addAll(first(set), rookAttacks<Sliders>(first(set), occupied) & evasions);
    addAll(king, tables().king[king] & ~danger);
  }

  DEVICE void addPawns(u64 targets, int step) {
    for (targets &= evasions; targets;) {
      int to = pop(targets), from = to - step;
      if (has(pinned, from) && !has(lineThrough(king, from), to)) continue;
      bool promotes = has(RANK_1 | RANK_8, to);
      add(makeMove(from, to, promotes ? QUEEN : NONE));
      if (promotes && !noisy)
        for (int type = KNIGHT; type < QUEEN; type++) add(makeMove(from, to, type));
    }
  }

  DEVICE void addPawnMoves() {
    u64 ahead = forward(b.pawns() & us, p.turn), pushed = ahead & ~occupied;
    u64 fourthRank = RANK_1 << (p.turn == WHITE ? 24 : 32);
    int up = p.turn == WHITE ? 8 : -8;
    addPawns(west(ahead) & them, up - 1);
    addPawns(east(ahead) & them, up + 1);
    addPawns(noisy ? pushed & (RANK_1 | RANK_8) : pushed, up);
    if (!noisy) addPawns(forward(pushed, p.turn) & ~occupied & fourthRank, 2 * up);
  }

  // En passant takes two pawns off one rank, so it is simply tried.
  DEVICE void addPassant() {
    for (u64 set = pawnAttacks(bit(p.passant), p.turn ^ 1) & b.pawns() & us; set;) {
      int from = pop(set);
      u64 left = occupied ^ bit(from) ^ bit(p.passant) ^ bit(p.passant ^ 8);
      if (!(b.template attackers<Sliders>(king, left) & them & left)) add(makeMove(from, p.passant));
    }
  }

  // In Chess960 a rook may shield the king's destination, but then it is pinned.
  DEVICE void addCastling() {
    for (u64 rooks = u64(p.castling >> 8 * p.turn & 0xff) << (king & 56) & ~pinned; rooks;) {
      int rook = pop(rooks);
      u64 walk = span(king, castledKing(king, rook)), path = walk | span(rook, castledRook(king, rook));
      if (!(path & (occupied ^ bit(king) ^ bit(rook))) && !(walk & danger)) add(makeMove(king, rook));
    }
  }
};
