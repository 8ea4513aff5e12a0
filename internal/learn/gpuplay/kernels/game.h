// A game from its opening to its result. The referee's rules are those of selfplay.Record.
#pragma once
#include "../../gpunet/kernels/sample.h"
#include "evaluate.h"
#include "search.h"

constexpr int MAX_SCORE = 4000, SCORE_STEP = 8;  // as in package games

// The first three are White's half points.
enum Result : u8 { BLACK_WON, DRAWN, WHITE_WON, DROPPED, GOES_ON };

struct Rules {
  int maxPlies, winScore, winPlies, drawScore, drawPlies, drawFrom;
};

struct Opening {
  Position position;
  u64 id;
  int maxScore;   // a game whose first score is larger is dropped
  short playOut;  // nonzero: never adjudicate by score
  short carried;  // plies that an earlier run has played
};

struct alignas(16) Record {
  u64 id;
  u16 plies;
  Result result;
  u16 moves[MAX_GAME];
  short scores[MAX_GAME];  // from White's side
};

struct Game {
  Tree tree;
  Summed summed;
  bool playing;
  int maxScore, playOut, carried;
  int winning, level;  // plies in a row; winning is negative for Black
  int sampleCount;
  Record record;
};

struct Counters {
  u64 nodes, positions;
  u32 taken, finished;  // openings and games
};

// All that one launch of a play kernel works on.
struct Table {
  Game* games;
  u64* hash;
  const Opening* openings;
  Record* finished;
  Counters* counters;
  // Only when samples are kept on the card: each game's so far, and a ring of those with a result.
  Sample *pending, *ring;
  u64* ringWritten;
  u64 ringSize;
  u32 hashSize, openingCount;
  Limits limits;
  Rules rules;
};

// The result field holds the mover until the game ends.
DEVICE Sample sampleOf(const Position& p, int score) {
  int flip = 56 * p.turn, steps = (2 * abs(score) + SCORE_STEP) / (2 * SCORE_STEP);
  Sample s = {};
  s.score = SCORE_STEP * (score < 0 ? -steps : steps);
  s.result = p.turn;
  s.kings[0] = p.board.king(p.turn) ^ flip;
  s.kings[1] = p.board.king(p.turn ^ 1) ^ flip;
  for (u64 set = p.board.occupied(); set;) s.occupied |= bit(pop(set) ^ flip);
  for (u64 set = s.occupied; set; s.count++) {
    int square = pop(set) ^ flip;
    u64 piece = u64(p.board.typeAt(square) | has(p.them(), square) << 3) << s.count % 16 * 4;
    if (s.count < 16) s.pieces[0] |= piece;
    else s.pieces[1] |= piece;
  }
  return s;
}

DEVICE Sample* pendingSamples(const Table& table) { return table.pending + u64(threadNumber()) * MAX_GAME; }

template <class Sliders> DEVICE void startGame(Game& g, const Table& table) {
  u32 number = atomicAdd(&table.counters->taken, 1u);
  g.playing = number < table.openingCount;
  if (!g.playing) return;
  const Opening& opening = table.openings[number];
  g.record.id = opening.id;
  g.maxScore = opening.maxScore;
  g.playOut = opening.playOut;
  g.carried = opening.carried;
  g.tree.played = g.winning = g.level = g.sampleCount = 0;
  startSearch<Sliders>(g.tree, opening.position);
}

DEVICE void endGame(Game& g, const Table& table, Result result) {
  g.playing = false;
  g.record.plies = g.tree.played;
  g.record.result = result;
  uint4* copy = (uint4*)(table.finished + atomicAdd(&table.counters->finished, 1u));
#pragma unroll 1
  for (int i = 0; i < int(sizeof(Record) / sizeof(uint4)); i++) copy[i] = ((const uint4*)&g.record)[i];

  if (!g.sampleCount) return;
  u64 at = atomicAdd(table.ringWritten, u64(g.sampleCount)) % table.ringSize;
  for (int i = 0; i < g.sampleCount; i++, at = at + 1 == table.ringSize ? 0 : at + 1) {
    Sample s = pendingSamples(table)[i];
    s.result = s.result == WHITE ? result : WHITE_WON - result;
    table.ring[at] = s;
  }
}

// Records the move that the search found, and says what becomes of the game.
DEVICE Result referee(Game& g, const Table& table) {
  Tree& t = g.tree;
  const Node& root = t.stack[0];
  const Rules& rules = table.rules;
  int white = root.position.turn == WHITE ? t.rootScore : -t.rootScore;
  if (t.played == 0 && abs(white) > g.maxScore) return DROPPED;

  g.record.moves[t.played] = t.rootMove;
  g.record.scores[t.played] = white;
  t.played++;
  atomicAdd(&table.counters->positions, 1ull);
  if (table.ring && !root.check && root.position.isQuiet(t.rootMove) && abs(white) < MAX_SCORE - SCORE_STEP / 2)
    pendingSamples(table)[g.sampleCount++] = sampleOf(root.position, t.rootScore);

  g.winning = white >= rules.winScore ? max(g.winning, 0) + 1 : white <= -rules.winScore ? min(g.winning, 0) - 1 : 0;
  int length = g.carried + t.played;
  g.level = abs(white) <= rules.drawScore && length >= rules.drawFrom ? g.level + 1 : 0;
  if (!g.playOut && abs(g.winning) >= rules.winPlies) return g.winning > 0 ? WHITE_WON : BLACK_WON;
  return (!g.playOut && g.level >= rules.drawPlies) || length >= rules.maxPlies ? DRAWN : GOES_ON;
}

// Acts on the end of a search.
template <class Sliders> DEVICE void conclude(Game& g, const Table& table, Status status) {
  const Position root = g.tree.stack[0].position;
  Result result = status == ROOT_DRAWN ? DRAWN : root.turn == WHITE ? BLACK_WON : WHITE_WON;
  if (status == MOVE_FOUND) result = referee(g, table);
  if (result == GOES_ON) return startSearch<Sliders>(g.tree, root.after(g.tree.rootMove));
  endGame(g, table, result);
  startGame<Sliders>(g, table);
}
