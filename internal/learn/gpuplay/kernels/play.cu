// The kernels of self-play. Each thread plays one game; search.h is the place to start reading.
// Threads come in whole warps.
#include "game.h"

// Twenty warps leave each thread 96 registers.
constexpr int MAX_THREADS = 640, MAX_PERFT = 8;

DEVICE u32* featureLists(TableSource source) { return (u32*)(sharedWords() + source.count); }

template <class Sliders> DEVICE void play(TableSource source, const Network& net, const Table& table, int steps) {
  loadTables(source);
  Game& g = table.games[threadNumber()];
  HashTable hash = {table.hash + u64(threadNumber()) * table.hashSize, table.hashSize - 1};
  if (!g.playing) startGame<Sliders>(g, table);
  u32 nodes = 0;
  for (bool playing = g.playing; steps > 0 && __any_sync(WARP, playing); steps--) {
    Tree& t = g.tree;
    int eval = evaluate(net, playing && needsEvaluation(t), t.stack[t.ply].position, g.summed, featureLists(source));
    if (!playing) continue;
    nodes += t.phase == ENTER;
    if (Status status = Step<Sliders>(t, hash).run(table.limits, eval); status != SEARCHING) {
      conclude<Sliders>(g, table, status);
      playing = g.playing;
    }
  }
  atomicAdd(&table.counters->nodes, u64(nodes));
}

template <class Sliders> DEVICE u64 perft(const Position& root, int depth) {
  Position positions[MAX_PERFT] = {root};
  u32 moves[MAX_PERFT][MAX_MOVES];
  int left[MAX_PERFT];
  u64 leaves = 0;
  for (int ply = 0;;) {
    left[ply] = Generator<Sliders>(positions[ply], false, moves[ply]).count;
    if (ply == depth - 1) leaves += left[ply], left[ply] = 0;
    while (!left[ply])
      if (--ply < 0) return leaves;
    positions[ply + 1] = positions[ply].after(moves[ply][--left[ply]]);
    ply++;
  }
}

// A chain of queen lookups, each on a square and occupancy that depend on the one before.
template <class Sliders> DEVICE u64 lookups(u64 state, int count) {
  for (; count > 0; count--) {
    state = state * 6364136223846793005 + 1442695040888963407;
    u64 occupied = state & (state << 29 | state >> 35);
    state ^= bishopAttacks<Sliders>(state >> 58, occupied) | rookAttacks<Sliders>(state >> 58, occupied);
  }
  return state;
}

#define SLIDER_KERNELS(Sliders)                                                                                  \
  extern "C" __global__ void __launch_bounds__(MAX_THREADS, 1)                                                   \
      play##Sliders(TableSource source, Network net, Table table, int steps) {                                   \
    play<Sliders>(source, net, table, steps);                                                                    \
  }                                                                                                              \
  extern "C" __global__ void perft##Sliders(TableSource source, const Position* roots, int count, int depth, u64* leaves) { \
    loadTables(source);                                                                                          \
    if (threadNumber() < count) leaves[threadNumber()] = perft<Sliders>(roots[threadNumber()], depth);           \
  }                                                                                                              \
  extern "C" __global__ void lookups##Sliders(TableSource source, int count, u64* states) {                      \
    loadTables(source);                                                                                          \
    states[threadNumber()] = lookups<Sliders>(threadNumber(), count);                                            \
  }

SLIDER_KERNELS(Fold)
SLIDER_KERNELS(Hyperbola)

// Each thread scores a run of positions in turn, with updated accumulators as in a search.
extern "C" __global__ void evaluateRuns(TableSource source, Network net, const Position* positions, int count, int run, int* scores) {
  Summed summed = {};
  for (int at = threadNumber() * run, end = at + run; at < end; at++) {
    int score = evaluate(net, at < count, positions[min(at, count - 1)], summed, featureLists(source));
    if (at < count) scores[at] = score;
  }
}

// After a change of network, the accumulators hold nothing of use.
extern "C" __global__ void forgetSums(Game* games) { games[threadNumber()].summed = {}; }

// Hands in each game in play as it stands. Its samples have no result, and go.
extern "C" __global__ void pauseGames(Table table) {
  Game& g = table.games[threadNumber()];
  g.sampleCount = 0;
  if (g.playing) endGame(g, table, DROPPED);
}

// What the Go side must agree with, and then the size of a game, which only the kernels look into.
extern "C" __global__ void describe(int* out) {
  const int facts[] = {sizeof(Tables), sizeof(Position), sizeof(Opening), sizeof(Record), sizeof(Counters), sizeof(Sample),
                       sizeof(InputTables), MAX_RELATIONS, RELATION_OFFSET,
                       MAX_GAME, MAX_THREADS, MAX_PERFT, LIST_WORDS, MAX_SCORE, SCORE_STEP, sizeof(Game)};
  for (int fact : facts) *out++ = fact;
}
