// The network of internal/eval/nnue, in any shape, with exactly its scores.
//
// Each game keeps one pair of accumulators, for the board that it last evaluated. The 32 lanes of a
// warp update each game's pair together, so that weights are read in whole cache lines.
#pragma once
#include "position.h"

constexpr int FEATURES = 768, INPUT_UNIT = 255, OUTPUT_UNIT = 128, SCALE = 400;
constexpr int LIST_WORDS = 17;  // 32 features; an odd stride spreads lanes over the banks
constexpr int REMOVED = 1 << 15;

// A uint4 holds eight 16-bit values. In input weights and accumulators each word is
// low + 65536 × high, so that one 32-bit addition serves two units.
struct Network {
  const uint4 *input, *bias, *output;
  const int* outputBias;
  const u8* kingMap;
  uint4* accumulators;  // for each game, White's and then Black's
  int vectors;          // in a row: the width / 8
  int outputBuckets;
};

// What a game's accumulators hold. All zeros means nothing.
struct Summed {
  Board board;
  u32 views;
};

// nnue.Shape.ViewOf: the king bucket, and the flips of colour, rank and file.
DEVICE u32 viewOf(const Network& net, const Board& b, int side) {
  int king = b.king(side), flip = side * (64 | 56) | (king >> 2 & 1) * 7, seen = (king ^ flip) & 63;
  return __ldg(net.kingMap + (seen >> 3 << 2 | (seen & 3))) << 7 | flip;
}

DEVICE int featureAt(const Board& b, int square) { return (b.typeAt(square) - 1) << 7 | has(b.black, square) << 6 | square; }

// One position's work, small enough to hand to the other lanes in two words.
struct Job {
  u32 views, packed;
  DEVICE int features() const { return packed & 63; }
  DEVICE bool afresh() const { return packed >> 6 & 1; }
  DEVICE int turn() const { return packed >> 7 & 1; }
  DEVICE int bucket() const { return packed >> 8; }
};

// Lists the features that bring the accumulators to p: the changes, or all its pieces if that is less
// work or a king has changed its view.
DEVICE Job plan(const Network& net, const Position& p, Summed& summed, u16* list) {
  const Board was = summed.board, &now = p.board;
  u32 views = viewOf(net, now, WHITE) | viewOf(net, now, BLACK) << 16;
  u64 changed = (was.black ^ now.black) | (was.bit0 ^ now.bit0) | (was.bit1 ^ now.bit1) | (was.bit2 ^ now.bit2);
  u64 gone = changed & was.occupied(), come = changed & now.occupied();
  int pieces = __popcll(now.occupied()), count = 0;
  bool afresh = views != summed.views || __popcll(gone) + __popcll(come) >= pieces;
  if (afresh) gone = 0, come = now.occupied();
  while (gone) list[count++] = featureAt(was, pop(gone)) | REMOVED;
  while (come) list[count++] = featureAt(now, pop(come));
  summed = {now, views};
  return {views, u32(count | afresh << 6 | p.turn << 7 | (pieces - 1) * net.outputBuckets / 32 << 8)};
}

DEVICE u32 activate(u32 pair, u32 weights) {
  int low = clamp(short(pair), 0, INPUT_UNIT), high = clamp(int(pair + 0x8000) >> 16, 0, INPUT_UNIT);
  return u32(low * low * short(weights)) + u32(high * high * (int(weights) >> 16));
}

// Updates N vectors of one accumulator, 16 apart, and returns their share of the output.
template <int N> DEVICE u32 updateVectors(const Network& net, Job job, const u16* list, int side, uint4* accumulator, int at) {
  u32 view = job.views >> 16 * side & 0xffff;
  uint4 sum[N];
#pragma unroll
  for (int i = 0; i < N; i++) sum[i] = __ldcg((job.afresh() ? net.bias : accumulator) + at + 16 * i);
#pragma unroll 2
  for (int k = 0; k < job.features(); k++) {
    u32 feature = list[k], sign = feature & REMOVED ? ~0u : 1;
    const uint4* row = net.input + ((view >> 7) * FEATURES + ((feature & 1023) ^ (view & 127))) * net.vectors + at;
#pragma unroll
    for (int i = 0; i < N; i++) {
      uint4 w = __ldg(row + 16 * i);
      sum[i].x += sign * w.x, sum[i].y += sign * w.y, sum[i].z += sign * w.z, sum[i].w += sign * w.w;
    }
  }
  const uint4* output = net.output + (2 * job.bucket() + (side ^ job.turn())) * net.vectors + at;
  u32 share = 0;
#pragma unroll
  for (int i = 0; i < N; i++) {
    __stcg(accumulator + at + 16 * i, sum[i]);
    uint4 w = __ldg(output + 16 * i);
    share += activate(sum[i].x, w.x) + activate(sum[i].y, w.y) + activate(sum[i].z, w.z) + activate(sum[i].w, w.w);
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
DEVICE int networkScore(const Network& net, bool wanted, const Position& p, Summed& summed, u32* lists) {
  int lane = threadIdx.x & 31, side = lane >> 4;
  uint4* pairs = net.accumulators + u64(threadNumber() - lane) * 2 * net.vectors;
  lists += (threadIdx.x - lane) * LIST_WORDS;
  Job own = {};
  if (wanted) own = plan(net, p, summed, (u16*)(lists + lane * LIST_WORDS));
  __syncwarp();

  int total = 0;
  for (u32 owners = __ballot_sync(WARP, wanted); owners;) {
    int owner = __ffs(owners) - 1;
    if (owners &= owners - 1) prefetch(pairs + (__ffs(owners) - 1) * 2 * net.vectors, net.vectors, lane);
    u64 both = __shfl_sync(WARP, u64(own.packed) << 32 | own.views, owner);
    Job job = {u32(both), u32(both >> 32)};
    const u16* list = (const u16*)(lists + owner * LIST_WORDS);
    uint4* accumulator = pairs + (2 * owner + side) * net.vectors;

    u32 share = 0;
    int at = lane & 15;
    for (; at + 48 < net.vectors; at += 64) share += updateVectors<4>(net, job, list, side, accumulator, at);
    for (; at < net.vectors; at += 16) share += updateVectors<1>(net, job, list, side, accumulator, at);
    for (int bits = 16; bits; bits /= 2) share += __shfl_xor_sync(WARP, share, bits);
    if (lane == owner) total = share;
  }
  __syncwarp();
  return int((long long)total * SCALE / (INPUT_UNIT * INPUT_UNIT * OUTPUT_UNIT)) + __ldg(net.outputBias + own.bucket());
}
