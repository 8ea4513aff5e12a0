// The part of CUDA C++ that Fram's kernels use, for g++. Each thread of a block is a fiber, and
// blocks run one after another.
#pragma once
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <utility>

#define FRAM_STANDIN 1
#define __global__
#define __device__
#define __host__
#define __constant__
#define __shared__ static
#define __forceinline__ inline
#define __launch_bounds__(...)

struct dim3 { unsigned x, y, z; };
extern dim3 threadIdx, blockIdx, blockDim, gridDim;

struct alignas(8) uint2 { unsigned x, y; };
struct alignas(16) uint4 { unsigned x, y, z, w; };
struct alignas(16) int4 { int x, y, z, w; };
struct alignas(16) float4 { float x, y, z, w; };

namespace standin {
extern void* dynamicShared;  // what a kernel declares as extern __shared__

// Waits for the lanes in mask, and returns the value that each lane of the warp gave.
const uint64_t* exchange(unsigned mask, uint64_t value);
void barrier();

template <class T> T shuffle(unsigned mask, T value, unsigned lane) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof value);
  memcpy(&value, exchange(mask, bits) + lane, sizeof value);
  return value;
}

struct Kernel {
  const char* name;
  void (*run)(void** args);
  bool sizesMatch;  // whether g++ and nvcc agree on the sizes of the parameters
};
extern const Kernel kernels[];  // ends with a null name

template <class... A, size_t... I> void apply(void (*f)(A...), void** args, std::index_sequence<I...>) {
  auto load = [](auto value, void* from) { return memcpy((void*)&value, from, sizeof value), value; };
  (void)load, (void)args;
  f(load(A{}, args[I])...);
}
template <class... A> void apply(void (*f)(A...), void** args) { apply(f, args, std::index_sequence_for<A...>{}); }
template <size_t... S, class... A> constexpr bool hasSizes(void (*)(A...)) { return ((S == sizeof(A)) && ...); }
}  // namespace standin

inline void __syncthreads() { standin::barrier(); }
inline void __syncwarp(unsigned mask = ~0u) { standin::exchange(mask, 0); }
inline void __threadfence() {}
template <class T> T __shfl_sync(unsigned mask, T v, int lane, int width = 32) {
  return standin::shuffle(mask, v, (threadIdx.x & 31 & -width) | (lane & (width - 1)));
}
template <class T> T __shfl_xor_sync(unsigned mask, T v, int bits) { return standin::shuffle(mask, v, (threadIdx.x ^ bits) & 31); }
template <class T> T __shfl_up_sync(unsigned mask, T v, unsigned by) {
  unsigned lane = threadIdx.x & 31;
  return standin::shuffle(mask, v, lane >= by ? lane - by : lane);
}
template <class T> T __shfl_down_sync(unsigned mask, T v, unsigned by) {
  unsigned lane = threadIdx.x & 31;
  return standin::shuffle(mask, v, lane + by < 32 ? lane + by : lane);
}
inline unsigned __ballot_sync(unsigned mask, int vote) {
  const uint64_t* votes = standin::exchange(mask, vote != 0);
  unsigned all = 0;
  for (int lane = 0; lane < 32; lane++) all |= unsigned(votes[lane]) << lane;
  return all & mask;
}
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }

// Fibers switch only at the calls above, so plain operations are atomic.
template <class T> T atomicAdd(T* p, std::common_type_t<T> v) { T old = *p; *p += v; return old; }
template <class T> T atomicOr(T* p, std::common_type_t<T> v) { T old = *p; *p |= v; return old; }
template <class T> T atomicMin(T* p, std::common_type_t<T> v) { T old = *p; if (v < old) *p = v; return old; }
template <class T> T atomicMax(T* p, std::common_type_t<T> v) { T old = *p; if (v > old) *p = v; return old; }
template <class T> T atomicExch(T* p, std::common_type_t<T> v) { T old = *p; *p = v; return old; }
template <class T> T __ldg(const T* p) { return *p; }
template <class T> T __ldcg(const T* p) { return *p; }
template <class T> void __stcg(T* p, T v) { *p = v; }

template <class T> T min(T a, T b) { return b < a ? b : a; }
template <class T> T max(T a, T b) { return b > a ? b : a; }
inline int __popc(unsigned v) { return __builtin_popcount(v); }
inline int __popcll(unsigned long long v) { return __builtin_popcountll(v); }
inline int __ffs(int v) { return __builtin_ffs(v); }
inline int __ffsll(long long v) { return __builtin_ffsll(v); }
inline int __clz(int v) { return v ? __builtin_clz(v) : 32; }
inline int __clzll(long long v) { return v ? __builtin_clzll(v) : 64; }
inline unsigned __umulhi(unsigned a, unsigned b) { return uint64_t(a) * b >> 32; }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) { return (unsigned __int128)a * b >> 64; }
inline unsigned long long __brevll(unsigned long long b) {
  b = (b >> 1 & 0x5555555555555555) | (b & 0x5555555555555555) << 1;
  b = (b >> 2 & 0x3333333333333333) | (b & 0x3333333333333333) << 2;
  b = (b >> 4 & 0x0f0f0f0f0f0f0f0f) | (b & 0x0f0f0f0f0f0f0f0f) << 4;
  return __builtin_bswap64(b);
}
inline float __saturatef(float v) { return v > 0 ? (v < 1 ? v : 1) : 0; }
