// The network of internal/eval/nnue, in any shape, with exactly its scores.
//
// Each game keeps one pair of accumulators, for the board that it last evaluated. The 32 lanes of a
// warp update each game's pair together, so that weights are read in whole cache lines.
#pragma once
#include "../../gpunet/kernels/input_pieces.h"
#include "../../gpunet/kernels/relations.h"
#include "position.h"

constexpr int LIST_WORDS = 17;  // 32 pieces; an odd stride spreads lanes over the banks
constexpr int REMOVED = 1 << 15;
constexpr u32 RELATION_OFFSET = 128;

// A uint4 holds eight 16-bit values. In input weights and accumulators each word is
// low + 65536 × high, so that one 32-bit addition serves two units.
struct Network {
  Description description;
  const uint4 *input, *bias, *output;
  const uint2* relations;  // bytes, plus RELATION_OFFSET; a word has two units in its even bytes and two in its odd
  const int* outputBias;
  uint4* accumulators;  // for each game, White's and then Black's
  u32* relationLists;   // for each game, the added and then the removed: too long for shared memory
  int vectors;          // in a row: the width / 8

  DEVICE u32* addedRelations(int thread) const { return relationLists + u64(thread) * 2 * MAX_RELATIONS; }
};

// What a game's accumulators hold. All zeros means nothing.
struct Summed {
  Board board;
  u32 views;
  u64 targets[ATTACKER_KINDS];
};

// One position's work, small enough to hand to the other lanes in one shuffle.
struct Job {
  u32 views, packed;
  DEVICE int pieces() const { return packed & 63; }
  DEVICE bool afresh() const { return packed >> 6 & 1; }
  DEVICE int turn() const { return packed >> 7 & 1; }
  DEVICE int bucket() const { return packed >> 8 & 31; }
  DEVICE int added() const { return packed >> 13 & 511; }  // relations
  DEVICE int removed() const { return packed >> 22; }
};

// Where a job's inputs are.
struct Lists {
  const u16* pieces;
  const u32* relations;
};

// Lists the inputs that bring the accumulators to p: the changes, or all that it has if that is less
// work or a king has changed its view.
DEVICE Job plan(const Network& net, const Position& p, Summed& summed, u16* list) {
  const Description& d = net.description;
  const Board& now = p.board;
  Board was = summed.board;
  u32 views = viewsOf(d, now);
  u64 changed = now.differences(was);
  int pieces = __popcll(now.occupied()), count = 0;
  bool afresh = views != summed.views || __popcll(changed & was.occupied()) + __popcll(changed & now.occupied()) >= pieces;
  if (afresh) {
    was = {};
    changed = now.occupied();
  }
  for (u64 gone = changed & was.occupied(); gone;) list[count++] = pieceInput(d, was, pop(gone)) | REMOVED;
  for (u64 come = changed & now.occupied(); come;) list[count++] = pieceInput(d, now, pop(come));

  RowList added = {net.addedRelations(threadNumber())}, removed = {added.pairs + MAX_RELATIONS};
  compareRelations(d, views, was, now, summed.targets, added, removed);
  summed.board = now;
  summed.views = views;
  return {views, u32(count | afresh << 6 | p.turn << 7 | d.outputBucket(pieces) << 8 | added.count << 13 | removed.count << 22)};
}

DEVICE u32 activate(u32 pair, u32 weights, int unit) {
  int low = clamp(short(pair), 0, unit), high = clamp(int(pair + 0x8000) >> 16, 0, unit);
  return u32(low * low * short(weights)) + u32(high * high * (int(weights) >> 16));
}

DEVICE void addTimes(uint4& sum, u32 sign, uint4 w) {
  sum.x += sign * w.x;
  sum.y += sign * w.y;
  sum.z += sign * w.z;
  sum.w += sign * w.w;
}

// Leaves each sum too large by RELATION_OFFSET for each row that it adds.
template <int N> DEVICE void addRelations(const Network& net, const u32* list, int count, u32 sign, int side, int at, uint4* sum) {
  constexpr u32 EVEN = 0x00ff00ff;
#pragma unroll 2
  for (int k = 0; k < count; k++) {
    const uint2* row = net.relations + (halfOf(list[k], side) * net.vectors + at);
#pragma unroll
    for (int i = 0; i < N; i++) {
      uint2 w = __ldg(row + 16 * i);
      addTimes(sum[i], sign, {w.x & EVEN, w.x >> 8 & EVEN, w.y & EVEN, w.y >> 8 & EVEN});
    }
  }
}

// Updates N vectors of one accumulator, 16 apart, and returns their share of the output.
template <int N> DEVICE u32 updateVectors(const Network& net, Job job, Lists lists, int side, uint4* accumulator, int at) {
  const int vectors = net.vectors, unit = net.description.inputUnit;
  uint4 sum[N];
#pragma unroll
  for (int i = 0; i < N; i++) sum[i] = __ldcg((job.afresh() ? net.bias : accumulator) + at + 16 * i);
#pragma unroll 2
  for (int k = 0; k < job.pieces(); k++) {
    u32 entry = lists.pieces[k], sign = entry & REMOVED ? ~0u : 1;
    const uint4* row = net.input + (pieceRow(net.description, halfOf(job.views, side), entry & ~REMOVED) * vectors + at);
#pragma unroll
    for (int i = 0; i < N; i++) addTimes(sum[i], sign, __ldg(row + 16 * i));
  }
  addRelations<N>(net, lists.relations, job.added(), 1, side, at, sum);
  addRelations<N>(net, lists.relations + MAX_RELATIONS, job.removed(), ~0u, side, at, sum);
  u32 excess = u32(job.added() - job.removed()) * RELATION_OFFSET * BOTH_HALVES;

  const uint4* output = net.output + ((2 * job.bucket() + (side ^ job.turn())) * vectors + at);
  u32 share = 0;
#pragma unroll
  for (int i = 0; i < N; i++) {
    addTimes(sum[i], ~0u, {excess, excess, excess, excess});
    __stcg(accumulator + at + 16 * i, sum[i]);
    uint4 w = __ldg(output + 16 * i);
    share += activate(sum[i].x, w.x, unit) + activate(sum[i].y, w.y, unit);
    share += activate(sum[i].z, w.z, unit) + activate(sum[i].w, w.w, unit);
  }
  return share;
}

// The accumulators of all games far exceed the cache, so the next pair is fetched during this one's update.
DEVICE void prefetch(const uint4* pair, int vectors, int lane) {
#ifndef FRAM_STANDIN
  for (int at = 8 * lane; at < 2 * vectors; at += 8 * 32) asm volatile("prefetch.L2 [%0];" ::"l"(pair + at));
#endif
}

// Returns the network's score of p where wanted. All 32 lanes must call it together. Half of them
// work on White's accumulator and half on Black's.
DEVICE int networkScore(const Network& net, bool wanted, const Position& p, Summed& summed, u32* pieceLists) {
  const int vectors = net.vectors, lane = threadIdx.x & 31, side = lane >> 4, firstThread = threadNumber() - lane;
  uint4* pairs = net.accumulators + u64(firstThread) * 2 * vectors;
  pieceLists += (threadIdx.x - lane) * LIST_WORDS;
  Job own = {};
  if (wanted) own = plan(net, p, summed, (u16*)(pieceLists + lane * LIST_WORDS));
  __syncwarp();

  int total = 0;
  for (u32 owners = __ballot_sync(WARP, wanted); owners;) {
    int owner = __ffs(owners) - 1;
    owners &= owners - 1;
    if (owners) prefetch(pairs + (__ffs(owners) - 1) * 2 * vectors, vectors, lane);
    u64 both = __shfl_sync(WARP, u64(own.packed) << 32 | own.views, owner);
    Job job = {u32(both), u32(both >> 32)};
    Lists lists = {(const u16*)(pieceLists + owner * LIST_WORDS), net.addedRelations(firstThread + owner)};
    uint4* accumulator = pairs + (2 * owner + side) * vectors;

    u32 share = 0;
    int at = lane & 15;
    for (; at + 48 < vectors; at += 64) share += updateVectors<4>(net, job, lists, side, accumulator, at);
    for (; at + 16 < vectors; at += 32) share += updateVectors<2>(net, job, lists, side, accumulator, at);
    for (; at < vectors; at += 16) share += updateVectors<1>(net, job, lists, side, accumulator, at);
    for (int bits = 16; bits; bits /= 2) share += __shfl_xor_sync(WARP, share, bits);
    if (lane == owner) total = share;
  }
  __syncwarp();
  const Description& d = net.description;
  return int((long long)total * d.scale / (d.inputUnit * d.inputUnit * d.outputUnit)) + __ldg(net.outputBias + own.bucket());
}
