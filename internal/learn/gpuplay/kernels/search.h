// Principal variation search inside iterative deepening, without recursion. A step runs until the
// next node needs an evaluation, so the 32 games of a warp meet there and share that work.
#pragma once
#include "order.h"

// A step that has picked this many moves without descending gives way, rather than hold up its warp.
constexpr int PICKS_PER_STEP = 4;

enum Status { SEARCHING, MOVE_FOUND, ROOT_MATED, ROOT_DRAWN };

struct Limits {
  int softNodes;  // begin no iteration after this many
  int hardNodes;
};

template <class Sliders> DEVICE Node newNode(const Position& p, int depth, int alpha, int beta, bool pv) {
  Node n = {};
  n.position = p;
  n.key = p.key();
  n.check = p.inCheck<Sliders>();
  n.depth = depth;
  n.alpha = alpha;
  n.beta = beta;
  n.pv = pv;
  return n;
}

template <class Sliders> DEVICE void startSearch(Tree& t, const Position& p) {
  t.stack[0] = newNode<Sliders>(p, 1, -INFINITE, INFINITE, true);
  t.phase = ENTER;
  t.ply = t.nodes = 0;
  t.rootDepth = 1;
  t.rootMove = NO_MOVE;
}

DEVICE bool needsEvaluation(const Tree& t) { return t.phase == ENTER && !t.stack[t.ply].check; }

// One step of a search, with the top node in registers.
template <class Sliders> class Step {
 public:
  DEVICE Step(Tree& tree, HashTable table) : t(tree), hash(table), phase(t.phase), ply(t.ply), value(t.value), n(t.stack[ply]) {}

  // eval is the top node's, if it needed one.
  DEVICE Status run(Limits limits, int eval) {
    if (phase == ENTER) {
      if (++t.nodes > limits.hardNodes && t.rootMove) return MOVE_FOUND;
      bool drawn = enter(eval);
      if (ply == 0 && (!n.count || drawn)) return !n.count && n.check ? ROOT_MATED : ROOT_DRAWN;
    }
    for (int picks = 0; picks < PICKS_PER_STEP && childDepth == NO_CHILD; picks++) {
      if (phase == LEAVE && ply == 0) return deepen(limits);
      if (phase == LEAVE) backUp();
      if (phase == PICK && childDepth == NO_CHILD) pick();
    }
    t.stack[ply] = n;
    if (childDepth != NO_CHILD) descend();
    t.phase = phase;
    t.ply = ply;
    t.value = value;
    return SEARCHING;
  }

 private:
  static constexpr int NO_CHILD = -1;

  Tree& t;
  HashTable hash;
  Phase phase;
  int ply, value;
  Node n;
  int childDepth = NO_CHILD;

  DEVICE void leave(int score) { value = score, phase = LEAVE; }
  DEVICE void searchChild(Probe probe, int depth) { n.probe = probe, childDepth = max(depth, 0); }

  // Inside the tree one recent repetition is a draw; the game itself needs the rules' two.
  DEVICE bool isDrawn() const {
    int at = t.played + ply, reach = min(min(int(n.position.halfmoves), ply ? 24 : 100), at), seen = 0;
    for (int back = 4; back <= reach; back += 2) seen += t.keys[at - back] == n.key;
    return seen >= (ply ? 1 : 2) || n.position.halfmoves >= 100 || n.position.board.insufficientMaterial();
  }

  // Mate outranks the 50-move rule, so such a node's moves must be counted.
  DEVICE bool mayBeMatedAtFifty() const { return n.check && n.position.halfmoves >= 100; }

  // Starts a node, and reports whether it is drawn.
  DEVICE bool enter(int eval) {
    t.keys[t.played + ply] = n.key, t.killers[ply + 1] = NO_MOVE;
    Entry entry = hash.read(n.key, ply);
    bool drawn = isDrawn();

    // The evaluation fades as the 50-move rule nears, and a stored score may improve on it.
    eval = clamp(eval, -MAX_EVAL, MAX_EVAL) * (256 - n.position.halfmoves) / 256;
    int guess = entry.decides(eval) ? entry.score : eval;
    n.eval = n.check ? -INFINITE : eval;
    n.best = -INFINITE;
    n.bestMove = entry.move;
    n.improving = !n.check && (ply < 2 || eval > t.stack[ply - 2].eval);
    bool mayPrune = !n.pv && !n.check && n.beta > -MIN_MATE;

    if (ply && drawn && !mayBeMatedAtFifty()) {
      leave(0);
    } else if (ply == MAX_PLY - 1 || n.list + MAX_MOVES > MOVE_STACK) {
      leave(n.check ? 0 : eval);
    } else if (!n.pv && entry.depth >= n.depth && entry.decides(n.beta)) {
      leave(entry.score);
    } else if (n.depth == 0 && !n.check && guess >= n.beta) {
      leave(guess);  // stand pat
    } else if (mayPrune && n.depth > 0 && n.depth <= 7 && guess < MIN_MATE && guess - 90 * n.depth + 60 * n.improving >= n.beta) {
      leave((guess + n.beta) / 2);  // reverse futility
    } else {
      expand(guess, entry.move);
      // Null move: if passing still beats beta, a real move would too.
      const Board& b = n.position.board;
      if (mayPrune && n.count && n.depth >= 3 && guess >= n.beta && t.stack[ply - 1].move != NO_MOVE &&
          (b.side(n.position.turn) & ~b.pawns() & ~b.kings()))
        searchChild(PASS, n.depth - 4 - n.depth / 4 - min(2, (guess - n.beta) / 250));
    }
    return drawn;
  }

  DEVICE void expand(int guess, Move hashMove) {
    bool quiescent = n.depth == 0 && !n.check;
    if (quiescent) n.best = guess, n.alpha = max(int(n.alpha), guess);
    if (ply && !hashMove && n.depth >= 4) n.depth--;  // internal iterative reduction

    Generator<Sliders> moves(n.position, quiescent, t.moves + n.list);
    n.count = moves.count, phase = PICK;
    orderMoves<Sliders>(t, n, hashMove, t.killers[ply], moves.danger);
    if (!n.count) leave(quiescent ? n.best : n.check ? ply - MATE : 0);
    else if (mayBeMatedAtFifty()) leave(0);
  }

  // Tries one move: searches it, prunes it, or finds that none is left.
  DEVICE void pick() {
    if (n.picked < n.count) {
      u32 word = takeBest(t, n);
      Move m = word & 0xffff;
      int order = word >> 16;
      bool quiet = n.position.isQuiet(m), mayPrune = ply && n.best > -MIN_MATE && n.depth <= 6;
      if (mayPrune && quiet && quietsAreFutile()) {
        if (order < ORDER_DOUBTFUL) n.picked = n.count;  // only worse quiet moves follow
      } else if (!mayPrune || exchangeAtLeast<Sliders>(n.position, m, (quiet ? -50 : -90) * n.depth)) {
        int cut = reduction(order);
        searchChild(!n.searched || n.depth == 0 ? FULL_WINDOW : cut ? REDUCED : ZERO_WINDOW, n.depth - 1 - cut);
        n.move = m, n.searched++;
      }
    }
    if (childDepth == NO_CHILD && n.picked == n.count) {
      hash.write(n.key, ply, {n.bestMove, n.best, n.depth, n.best >= n.beta ? LOWER : n.raisedAlpha ? EXACT : UPPER});
      leave(n.best);
    }
  }

  // Late move pruning and futility pruning.
  DEVICE bool quietsAreFutile() const {
    return n.depth == 0 || n.searched > (4 + n.depth * n.depth) / (n.improving ? 1 : 2) ||
           (!n.check && n.eval + 150 + 120 * n.depth <= n.alpha);
  }

  // Late move reductions, less for a move with a good history.
  DEVICE int reduction(int order) const {
    if (n.depth < 2 || n.searched < (ply ? 2 : 3) || order >= ORDER_CAPTURE) return 0;
    int cut = tables().reduction[min(int(n.depth), 31)][min(n.searched + 1, 31)] - n.pv + !n.improving;
    cut -= order < ORDER_DOUBTFUL ? (order - ORDER_QUIET) / 5000 : 1;
    return clamp(cut, 0, n.depth - 2);
  }

  DEVICE void descend() {
    int alpha = n.probe == FULL_WINDOW || n.probe == PASS ? -n.beta : -n.alpha - 1;
    Node child = newNode<Sliders>(n.position.after(n.move), childDepth, alpha, -n.alpha, n.pv && n.probe == FULL_WINDOW);
    child.depth += child.check && n.depth > 0 && ply < 2 * t.rootDepth;  // check extension
    child.list = n.list + n.count;
    t.stack[++ply] = child, phase = ENTER;
  }

  // Hands a child's value to its parent.
  DEVICE void backUp() {
    int score = -value;
    n = t.stack[--ply], phase = PICK;
    if (n.probe == PASS) {
      if (score >= n.beta) leave(score > MIN_MATE ? n.beta : score);
      return;
    }
    // A move that surprises is searched again: at full depth, then with the full window.
    if (score > n.alpha && (n.probe == REDUCED || (n.probe == ZERO_WINDOW && score < n.beta)))
      return searchChild(Probe(n.probe + 1), n.depth - 1);

    n.best = max(int(n.best), score);
    if (score <= n.alpha) return;
    n.alpha = score;
    n.bestMove = n.move;
    n.raisedAlpha = true;
    if (ply == 0) t.rootMove = n.move, t.rootScore = score;
    if (score >= n.beta) {
      if (n.depth > 0 && n.position.isQuiet(n.move)) rewardQuiet(t, n, ply);
      n.picked = n.count;
    }
  }

  DEVICE Status deepen(Limits limits) {
    if (t.nodes >= limits.softNodes || t.rootDepth == MAX_DEPTH) return MOVE_FOUND;
    t.stack[0] = newNode<Sliders>(n.position, ++t.rootDepth, -INFINITE, INFINITE, true);
    t.phase = ENTER, t.ply = 0;
    return SEARCHING;
  }
};
