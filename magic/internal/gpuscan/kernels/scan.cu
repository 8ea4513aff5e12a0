// The GPU's half of package scan. Every function here has a twin there, and the tests compare
// them bit for bit.
typedef unsigned int u32;
typedef unsigned long long u64;

enum Form : u32 { Mul32, Mul64, Split32 };
enum Kind : u32 { Sweep, Draw, Uniform, Sparse };

constexpr int maxBits = 14;
constexpr int firstPairs = 8;
constexpr int stages = 4;
constexpr int blockThreads = 128;
constexpr int seenBits = 20;

// Job mirrors the Go type params.
struct Job {
  const u64* keys;       // grouped by class
  const u32* sizes;      // of each class
  const u64* pairs;      // keys that often clash, two by two
  const u64* parents;
  const u64* binomials;  // [k*65 + n]
  u64* totals;           // see Total
  u64* hits;
  const u64* from;       // multipliers that passed the stage before
  u64* to;               // those that pass this one
  u64* seen;             // footprints returned already, or null
  u64 first, seed;
  u32 count, base, step, kind, form, bits, ones, maxScore;
  u32 keep, classes, parentCount, tally, spare, stage, firstPair, endPair;
};

// The places in Job::totals.
enum Total { Valid, Kept, Queued, Ones = Queued + stages };

__device__ inline u64 mix(u64 x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9ull;
  x = (x ^ x >> 27) * 0x94d049bb133111ebull;
  return x ^ x >> 31;
}

__device__ inline u64 next(u64& state) { return mix(state += 0x9e3779b97f4a7c15ull); }

__device__ inline u32 trailingZeros(u64 x) { return __ffsll(x) - 1; }

__device__ inline u64 mutate(u64& state, u64 m) {
  for (int steps = 0; steps < 3; steps++) {
    u64 x = next(state);
    u32 at = x & 63, to = x >> 6 & 63, action = x >> 17 & 7;
    u64 term = 0x5333311111111111ull >> (x >> 12 & 15) * 4 & 15;
    if (x >> 16 & 1) term = 0 - term;
    if (action < 2) {
      m += term << at;
    } else if (action == 2) {
      m ^= (x >> 32 & ((4ull << (to & 7)) - 1)) << at;
    } else {
      u64 edges = (m ^ m << 1) >> at;
      if (!edges) {
        edges = (m ^ m << 1) | 1ull << 63;
        at = 0;
      }
      at += trailingZeros(edges);
      u32 unused = 62 - (x >> 20 & 3);
      u64 old = (long long)(m >> at << unused) >> unused;
      m -= old << at;
      u32 then = x >> 22 & 3;
      if (then == 0) m -= old << at;
      if (then == 1) m += old << to;
      if (then == 2) m += term << ((at + (to & 7) - 3) & 63);
    }
    if (!(x >> 24 & 3)) break;
  }
  return m;
}

__device__ inline u64 unrank(const Job& job, u64 rank) {
  u64 m = 0;
  for (int n = 63, k = job.ones; k > 0; n--) {
    u64 below = __ldg(job.binomials + k * 65 + n);
    if (below > rank) continue;
    rank -= below;
    m |= 1ull << n;
    k--;
  }
  return m;
}

__device__ inline u64 nextSparse(u64 m) {
  u64 carried = m + (m & (0 - m));
  return carried | (m ^ carried) >> 2 >> trailingZeros(m);
}

__device__ inline u64 withOnes(u64 seed, u32 ones, u32 width) {
  constexpr int fractionBits = 57, picksPerFraction = 8;
  u64 m = 0, x = 0;
  for (u32 n = 0; n < ones; n++) {
    if (n % picksPerFraction == 0) x = mix(seed + (u64(n) << 56));
    u32 top = width - ones + n;
    x = x % (1ull << fractionBits) * (top + 1);
    u64 bit = 1ull << (x >> fractionBits);
    m |= m & bit ? 1ull << top : bit;
  }
  return m;
}

__device__ inline u64 multiplier(const Job& job, u64 i) {
  if (job.kind == Sweep) return job.base + u32(i) * job.step;
  if (job.kind == Sparse) return unrank(job, i);
  u64 state = mix(job.seed + i), m = 0;
  u32 width = job.form == Mul32 ? 32 : 64;
  if (job.kind == Uniform && !job.ones) {
    m = next(state);
  } else if (job.kind == Uniform) {
    m = withOnes(job.seed + i, job.ones, width);
  } else if (!job.parentCount) {
    m = next(state);
    m &= next(state);
    m &= next(state);
  } else {
    u64 parent = job.parents[(next(state) >> 32) * job.parentCount >> 32];
    m = mutate(state, parent);
  }
  return m & ~0ull >> (64 - width);
}

// The top 32 bits of a key's product.
template <Form form> __device__ inline u32 product(u64 key, u64 m) {
  if (form == Mul32) return u32(key) * u32(m);
  if (form == Mul64) return key * m >> 32;
  return u32(key) * u32(m) ^ u32(key >> 32) * u32(m >> 32);
}

// keep returns a valid multiplier to the host, unless there are enough or its footprint is known.
__device__ inline void keep(const Job& job, u64 m, u64 footprint) {
  if (!job.keep || __ldcg(job.totals + Kept) >= job.keep) return;
  if (job.seen) {
    u64* place = job.seen + (mix(footprint) >> (64 - seenBits));
    if (__ldcg(place) == footprint || atomicExch(place, footprint) == footprint) return;
  }
  u64 at = atomicAdd(job.totals + Kept, 1ull);
  if (at < job.keep) job.hits[at] = m;
}

// Tally counts one thread's valid multipliers, and each of their bits. Bit b of planes[p] is
// binary digit p of bit b's count, so a thread can count 255 of them.
struct Tally {
  u32 valid = 0;
  u64 planes[8] = {};

  __device__ void add(const Job& job, u64 m) {
    valid++;
    if (!job.tally) return;
#pragma unroll
    for (int p = 0; p < 8; p++) {
      u64 carry = planes[p] & m;
      planes[p] ^= m;
      m = carry;
    }
  }

  __device__ void report(const Job& job) {
    if (!valid) return;
    atomicAdd(job.totals + Valid, u64(valid));
    for (int bit = 0; job.tally && bit < 64; bit++) {
      u64 n = 0;
#pragma unroll
      for (int p = 0; p < 8; p++) n |= (planes[p] >> bit & 1) << p;
      if (n) atomicAdd(job.totals + Ones + bit, n);
    }
  }
};

// Each thread of sweep and filter takes this many multipliers in a row. It mirrors perThread.
constexpr u32 perThread = 128;

// sweep tests 32-bit multipliers whose slots fit one word.
extern "C" __global__ void sweep(Job job) {
  u32 first = (blockIdx.x * blockDim.x + threadIdx.x) * perThread, shift = 32 - job.bits;
  Tally tally;
  for (u32 i = first; i < min(first + perThread, job.count); i++) {
    u32 m = job.base + u32(job.first + i) * job.step, c = 0;
    const u64* key = job.keys;
    u64 slots = 0;
    for (; c < job.classes; c++) {
      u64 own = 0;
      for (u32 n = __ldg(job.sizes + c); n; n--) own |= 1ull << (u32(__ldg(key++)) * m >> shift);
      if (own & slots) break;
      slots |= own;
    }
    if (c < job.classes) continue;
    slots >>= trailingZeros(slots);
    if (u32(3 * __popcll(slots) + 64 - __clzll(slots)) > job.maxScore) continue;
    tally.add(job, m);
    keep(job, m, slots);
  }
  tally.report(job);
}

// Queue gathers a warp's survivors, and passes them on 32 at a time, so that the next stage has
// full warps and the counter is seldom touched. Every lane of the warp must make each call.
struct Queue {
  u64* held;  // room for 64
  u32 count = 0;

  __device__ Queue() {
    __shared__ u64 room[2 * blockThreads];
    held = room + threadIdx.x / 32 * 64;
  }

  __device__ void offer(const Job& job, u64 m, bool survives) {
    u32 lane = threadIdx.x % 32, votes = __ballot_sync(~0u, survives);
    if (survives) held[count + __popc(votes & ((1u << lane) - 1))] = m;
    count += __popc(votes);
    if (count >= 32) pass(job, 32);
  }

  // pass sends on the last n.
  __device__ void pass(const Job& job, u32 n) {
    if (!n) return;
    u32 lane = threadIdx.x % 32;
    u64 at = 0;
    if (lane == 0) at = atomicAdd(job.totals + Queued + job.stage, u64(n));
    at = __shfl_sync(~0u, at, 0);
    count -= n;
    __syncwarp();
    if (lane < n) job.to[at + lane] = held[count + lane];
    __syncwarp();
  }
};

template <Form form> __device__ inline bool parts(const Job& job, u64 a, u64 b, u64 m) {
  return (product<form>(a, m) ^ product<form>(b, m)) >= 1u << (32 - job.bits);
}

template <Form form> __device__ inline void filterAs(const Job& job, Queue& queue) {
  u32 first = (blockIdx.x * blockDim.x + threadIdx.x) * perThread;
  u32 warpFirst = first - threadIdx.x % 32 * perThread;
  u64 m = 0, telling[2 * firstPairs];  // in registers
#pragma unroll
  for (int k = 0; k < 2 * firstPairs; k++) telling[k] = job.endPair ? __ldg(job.pairs + k) : 0;
  for (u32 i = 0; i < perThread && warpFirst + i < job.count; i++) {
    bool survives = first + i < job.count;
    if (survives) m = job.kind == Sparse && i ? nextSparse(m) : multiplier(job, job.first + first + i);
    if (job.endPair) {
#pragma unroll
      for (int k = 0; k < firstPairs; k++) survives &= parts<form>(job, telling[2 * k], telling[2 * k + 1], m);
    }
    queue.offer(job, m, survives);
  }
}

// filter makes the multipliers, and queues those that part the most telling pairs. All lanes take
// the same steps.
extern "C" __global__ void filter(Job job) {
  Queue queue;
  if (job.form == Mul32) filterAs<Mul32>(job, queue);
  if (job.form == Mul64) filterAs<Mul64>(job, queue);
  if (job.form == Split32) filterAs<Split32>(job, queue);
  queue.pass(job, queue.count);
}

template <Form form> __device__ inline void siftAs(const Job& job, Queue& queue) {
  u64 count = job.totals[Queued + job.stage - 1];
  u32 lane = threadIdx.x % 32;
  for (u64 first = blockIdx.x * blockDim.x + threadIdx.x - lane; first < count; first += gridDim.x * blockDim.x) {
    bool survives = first + lane < count;
    u64 m = survives ? job.from[first + lane] : 0;
    for (u32 p = job.firstPair; p < job.endPair && survives; p += 8) {
#pragma unroll
      for (int k = 0; k < 8; k++) {
        const u64* pair = job.pairs + 2 * (p + k);
        survives &= parts<form>(job, __ldg(pair), __ldg(pair + 1), m);
      }
    }
    queue.offer(job, m, survives);
  }
}

// sift tries more pairs, which come in eights, on the survivors of the stage before.
extern "C" __global__ void sift(Job job) {
  Queue queue;
  if (job.form == Mul32) siftAs<Mul32>(job, queue);
  if (job.form == Mul64) siftAs<Mul64>(job, queue);
  if (job.form == Split32) siftAs<Split32>(job, queue);
  queue.pass(job, queue.count);
}

template <Form form> __device__ inline void confirmAs(const Job& job, u64 m) {
  u32 used[(1 << maxBits) / 32];
  u32 shift = 32 - job.bits, low = ~0u, high = 0, slots = 0;
  for (u32 i = 0; i < ((1u << job.bits) + 31) / 32; i++) used[i] = 0;
  const u64* keys = job.keys;
  for (u32 c = 0; c < job.classes; c++) {
    u32 size = job.sizes[c];
    for (u32 i = 0; i < size; i++) {
      u32 slot = product<form>(keys[i], m) >> shift;
      if (used[slot / 32] >> slot % 32 & 1) return;
    }
    for (u32 i = 0; i < size; i++) {
      u32 slot = product<form>(keys[i], m) >> shift;
      if (used[slot / 32] >> slot % 32 & 1) continue;
      used[slot / 32] |= 1u << slot % 32;
      low = min(low, slot);
      high = max(high, slot);
      slots++;
    }
    keys += size;
  }
  u32 span = high - low + 1;
  if ((job.spare ? 3 * slots + span : slots + 3 * span) > job.maxScore) return;
  Tally tally;
  tally.add(job, m);
  tally.report(job);
  u64 footprint = 0;
  for (u32 slot = low; job.seen && slot <= high; slot++)
    if (used[slot / 32] >> slot % 32 & 1) footprint = mix(footprint) + slot - low + 1;
  keep(job, m, footprint);
}

// confirm tries every key on each survivor of the last stage.
extern "C" __global__ void confirm(Job job) {
  u64 count = job.totals[Queued + job.stage - 1];
  for (u64 i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    if (job.form == Mul32) confirmAs<Mul32>(job, job.from[i]);
    if (job.form == Mul64) confirmAs<Mul64>(job, job.from[i]);
    if (job.form == Split32) confirmAs<Split32>(job, job.from[i]);
  }
}
