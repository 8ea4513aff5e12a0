// Runs the threads of a block as fibers. A fiber runs until it must wait for others, which is a
// schedule that a GPU may also choose: a missing barrier shows as a wrong result, and a barrier
// that some threads never reach as a failed launch.
#pragma once
#include <sys/mman.h>

#include "device.h"

dim3 threadIdx, blockIdx, blockDim, gridDim;

#ifdef __x86_64__
// swapcontext makes a system call, which would take most of the time.
using Context = void*;
extern "C" void switchStacks(Context* from, Context* to);
asm(R"(.text
switchStacks:
  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
  mov %rsp, (%rdi); mov (%rsi), %rsp
  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
  ret)");
static void prepare(Context& context, char* stack, size_t size, void (*start)()) {
  void** top = (void**)(stack + size);
  top[-1] = nullptr, top[-2] = (void*)start;
  context = top - 8;
}
#else
#include <ucontext.h>
using Context = ucontext_t;
static void switchStacks(Context* from, Context* to) { swapcontext(from, to); }
static void prepare(Context& context, char* stack, size_t size, void (*start)()) {
  getcontext(&context);
  context.uc_stack.ss_sp = stack, context.uc_stack.ss_size = size;
  makecontext(&context, start, 0);
}
#endif

namespace standin {
constexpr unsigned MAX_THREADS = 1024, STACK_BYTES = 256 << 10;

struct Warp {
  unsigned alive, waiting, atBarrier;
  uint64_t given[32];
  // A lane may run one exchange ahead of another that has yet to read the last one's values.
  uint64_t results[2][32];
  unsigned turn;
};

void* dynamicShared;
static Context scheduler, fibers[MAX_THREADS];
static Warp warps[MAX_THREADS / 32];
static const Kernel* running;
static void** arguments;
static bool misused;

static unsigned runnable(const Warp& w) { return w.alive & ~w.waiting & ~w.atBarrier; }

static void yield() {
  unsigned self = threadIdx.x, others = runnable(warps[self / 32]);
  if (!others) return switchStacks(&fibers[self], &scheduler);
  threadIdx.x = (self & ~31) | __builtin_ctz(others);
  if (threadIdx.x != self) switchStacks(&fibers[self], &fibers[threadIdx.x]);
}

const uint64_t* exchange(unsigned mask, uint64_t value) {
  Warp& w = warps[threadIdx.x / 32];
  unsigned lane = threadIdx.x & 31, turn = w.turn;
  misused |= mask != ~0u;  // only whole warps are emulated
  w.given[lane] = value, w.waiting |= 1u << lane;
  if (w.waiting == w.alive) {
    for (int i = 0; i < 32; i++) w.results[turn][i] = w.alive >> i & 1 ? w.given[i] : 0;
    w.waiting = 0, w.turn ^= 1;
  } else {
    yield();
  }
  return w.results[turn];
}

void barrier() {
  warps[threadIdx.x / 32].atBarrier |= 1u << (threadIdx.x & 31);
  yield();
}

static void threadMain() {
  running->run(arguments);
  Warp& w = warps[threadIdx.x / 32];
  w.alive &= ~(1u << (threadIdx.x & 31));
  if (w.waiting && w.waiting == w.alive) {  // a lane that has exited is not waited for
    for (int i = 0; i < 32; i++) w.results[w.turn][i] = w.alive >> i & 1 ? w.given[i] : 0;
    w.waiting = 0, w.turn ^= 1;
  }
  yield();
}

// Reports whether every thread ran to its end.
static bool runBlock(const Kernel* kernel, void** args) {
  static char* stacks = (char*)mmap(nullptr, size_t(MAX_THREADS) * STACK_BYTES, PROT_READ | PROT_WRITE,
                                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  unsigned count = (blockDim.x + 31) / 32;
  running = kernel, arguments = args, misused = false;
  memset(warps, 0, count * sizeof(Warp));
  for (unsigned i = 0; i < blockDim.x; i++) {
    // The stagger keeps the stacks' tops out of one cache set.
    prepare(fibers[i], stacks + size_t(i) * STACK_BYTES, STACK_BYTES - i % 32 * 448, threadMain);
    warps[i / 32].alive |= 1u << i % 32;
  }
  for (;;) {
    unsigned alive = 0, stuck = 0;
    for (unsigned i = 0; i < count; i++) {
      if (unsigned lanes = runnable(warps[i])) {
        threadIdx.x = i * 32 + __builtin_ctz(lanes);
        switchStacks(&scheduler, &fibers[threadIdx.x]);
      }
      alive |= warps[i].alive, stuck |= warps[i].waiting;
      warps[i].atBarrier = 0;
    }
    if (stuck || misused) return false;
    if (!alive) return true;
  }
}
}  // namespace standin
