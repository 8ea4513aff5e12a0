// Positions and moves of standard chess and Chess960.
#pragma once
#include "../../gpunet/kernels/board.h"
#include "attacks.h"

DEVICE int valueOf(int type) { return int(0x090503030100ull >> 8 * type & 255) * 100; }

template <class Sliders> DEVICE u64 Board::attackers(int square, u64 blockers) const {
  return (pawns() & ((pawnAttacks(bit(square), WHITE) & black) | (pawnAttacks(bit(square), BLACK) & ~black))) |
         (tables().knight[square] & knights()) | (tables().king[square] & kings()) |
         (bishopAttacks<Sliders>(square, blockers) & diagonal()) | (rookAttacks<Sliders>(square, blockers) & straight());
}

// A move is packed as in package chess. Castling is always the king taking its own rook.
using Move = int;
constexpr Move NO_MOVE = 0;
DEVICE Move makeMove(int from, int to, int promotion = NONE) { return promotion << 12 | from << 6 | to; }
DEVICE int fromOf(Move m) { return m >> 6 & 63; }
DEVICE int toOf(Move m) { return m & 63; }
DEVICE int promotionOf(Move m) { return m >> 12 & 7; }

DEVICE int castledKing(int king, int rook) { return (king & 56) | (rook > king ? 6 : 2); }
DEVICE int castledRook(int king, int rook) { return (king & 56) | (rook > king ? 5 : 3); }

struct Position {
  Board board;
  u16 castling;  // the files of the rooks that may castle: White's, then Black's
  u8 turn;
  u8 passant;  // 0 unless a pawn stands ready to capture there
  u8 halfmoves;

  DEVICE u64 them() const { return board.side(turn ^ 1); }

  // Mixing the words costs less than keeping a Zobrist key, which would need table reads.
  DEVICE u64 key() const {
    u64 h = (turn | passant << 1 | castling << 8) * 0xd1342543de82ef95;
    h = (h ^ board.black) * 0x9e3779b97f4a7c15, h ^= h >> 32;
    h = (h + board.bit0) * 0xbf58476d1ce4e5b9, h ^= h >> 29;
    h = (h + board.bit1) * 0x94d049bb133111eb, h ^= h >> 32;
    h = (h + board.bit2) * 0xd6e8feb86659fd93, h ^= h >> 32;
    h *= 0x9e3779b97f4a7c15;
    return h ^ h >> 29;
  }

  template <class Sliders> DEVICE bool inCheck() const {
    return board.attackers<Sliders>(board.king(turn), board.occupied()) & them();
  }

  DEVICE bool isPassant(Move m) const { return passant && toOf(m) == passant && has(board.pawns(), fromOf(m)); }
  DEVICE bool isQuiet(Move m) const { return !promotionOf(m) && !has(them(), toOf(m)) && !isPassant(m); }

  // The position after a legal move, or after passing the turn for NO_MOVE.
  DEVICE Position after(Move m) const {
    Position next = *this;
    next.turn ^= 1, next.passant = next.halfmoves = 0;
    if (m == NO_MOVE) return next;

    int from = fromOf(m), to = toOf(m), type = board.typeAt(from);
    u64 touched = bit(from) | bit(to);
    next.board.clear(isPassant(m) ? touched | bit(to ^ 8) : touched);
    if (has(board.side(turn), to)) {
      next.board.put(castledKing(from, to), KING, turn);
      next.board.put(castledRook(from, to), ROOK, turn);
    } else {
      next.board.put(to, promotionOf(m) ? promotionOf(m) : type, turn);
    }
    next.castling &= ~((touched & RANK_1) | touched >> 56 << 8 | (type == KING ? 0xff << 8 * turn : 0));
    if (type != PAWN && !has(them(), to)) next.halfmoves = min(halfmoves + 1, 200);
    if (type == PAWN && (to ^ from) == 16 && ((west(bit(to)) | east(bit(to))) & board.pawns() & them()))
      next.passant = (from + to) / 2;
    return next;
  }
};

// Whether the exchange of pieces that a move starts wins at least threshold.
template <class Sliders> DEVICE bool exchangeAtLeast(const Position& p, Move m, int threshold) {
  const Board& b = p.board;
  int to = toOf(m), balance = valueOf(b.typeAt(to)) - threshold;
  if (promotionOf(m)) return true;
  if (balance < 0) return false;
  balance = valueOf(b.typeAt(fromOf(m))) - balance;
  if (balance <= 0) return true;

  u64 left = b.occupied() & ~bit(fromOf(m)) & ~bit(to);
  for (int side = p.turn ^ 1, wins = 1;; side ^= 1) {
    u64 all = b.attackers<Sliders>(to, left) & left, own = all & b.side(side);
    if (!own) return wins;
    wins ^= 1;
    u64 pawn = own & b.pawns(), minor = own & b.bit1 & ~b.bit2, rook = own & b.straight() & ~b.bit0;
    u64 least = pawn ? pawn : minor ? minor : rook ? rook : own & b.straight();
    if (!least) return all == own ? wins : !wins;  // a king may capture only last
    balance = valueOf(pawn ? PAWN : minor ? KNIGHT : rook ? ROOK : QUEEN) - balance;
    if (balance < wins) return wins;
    left ^= least & (0 - least);
  }
}
