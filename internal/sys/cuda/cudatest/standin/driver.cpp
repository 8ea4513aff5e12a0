// A stand-in for libcuda that runs kernels compiled by g++. It is strict where the driver is: a
// call needs a current context, copies stay inside one allocation, new memory is not zero, and a
// failed kernel is reported by later calls. With FRAM_CHECK_HEADER it is compiled against cuda.h,
// which then checks every signature.
#include <cstdio>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string>

#include "threads.h"

#ifdef FRAM_CHECK_HEADER
#include <cuda.h>
#else
enum CUresult : int {};
enum CUdevice_attribute : int {};
enum CUfunction_attribute : int {};
enum CUjit_option : int {};
using CUdevice = int;
using CUdeviceptr = unsigned long long;
using CUcontext = struct CUctx_st*;
using CUmodule = struct CUmod_st*;
using CUfunction = struct CUfunc_st*;
using CUstream = struct CUstream_st*;
#endif

namespace {
using standin::Kernel;
constexpr CUresult OK = CUresult(0), INVALID_VALUE = CUresult(1), OUT_OF_MEMORY = CUresult(2),
                   INVALID_CONTEXT = CUresult(201), INVALID_PTX = CUresult(218), NOT_FOUND = CUresult(500),
                   LAUNCH_FAILED = CUresult(719);
constexpr size_t PAGE = 1 << 16, DEFAULT_SHARED = 48 << 10, MAX_SHARED = 64 << 10;

struct Allocation { size_t bytes; char* mapping; size_t mapped; };

std::mutex lock;
std::map<CUdeviceptr, Allocation> allocations;
std::map<const Kernel*, size_t> sharedLimits;
size_t total, used;
long launchesLeft;
int retained;
CUresult sticky;
thread_local CUcontext current;

long setting(const char* name, long fallback) { return getenv(name) ? atol(getenv(name)) : fallback; }

bool allocated(CUdeviceptr at, size_t bytes) {
  auto after = allocations.upper_bound(at);
  return after != allocations.begin() && (--after, at + bytes <= after->first + after->second.bytes);
}
}  // namespace

#define API extern "C" __attribute__((visibility("default"))) CUresult
#define IN_CONTEXT                                   \
  std::lock_guard<std::mutex> guard(lock);           \
  if (!current || !retained) return INVALID_CONTEXT; \
  if (sticky) return sticky

API cuInit(unsigned flags) { return flags ? INVALID_VALUE : CUresult(setting("FRAM_STANDIN_INIT", 0)); }
API cuDriverGetVersion(int* version) { return *version = setting("FRAM_STANDIN_VERSION", 12060), OK; }
API cuDeviceGet(CUdevice* device, int ordinal) { return *device = ordinal, OK; }
API cuDeviceGetName(char* name, int length, CUdevice) { return snprintf(name, length, "host stand-in"), OK; }

API cuGetErrorString(CUresult error, const char** text) {
  *text = error == OUT_OF_MEMORY     ? "out of memory"
          : error == LAUNCH_FAILED   ? "unspecified launch failure"
          : error == INVALID_VALUE   ? "invalid argument"
          : error == INVALID_CONTEXT ? "invalid device context"
                                     : nullptr;
  return *text ? OK : INVALID_VALUE;
}

API cuDeviceGetAttribute(int* value, CUdevice_attribute which, CUdevice) {
  *value = int(which) == 16 ? setting("FRAM_STANDIN_UNITS", 1) : int(which) == 75 ? 9 : int(which) == 76 ? 0 : -1;
  return *value < 0 ? INVALID_VALUE : OK;
}

API cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice) {
  std::lock_guard<std::mutex> guard(lock);
  if (!retained++) {
    total = setting("FRAM_STANDIN_MB", 512) << 20, sticky = OK;
    launchesLeft = setting("FRAM_STANDIN_LAUNCHES", -1);
  }
  return *context = CUcontext(&retained), OK;
}

API cuDevicePrimaryCtxRelease_v2(CUdevice) {
  std::lock_guard<std::mutex> guard(lock);
  if (!retained) return INVALID_CONTEXT;
  if (--retained) return OK;
  for (auto& [_, a] : allocations) munmap(a.mapping, a.mapped);
  return allocations.clear(), used = 0, OK;
}

API cuCtxSetCurrent(CUcontext context) { return current = context, OK; }
API cuCtxSynchronize() { IN_CONTEXT; return OK; }
API cuMemGetInfo_v2(size_t* free, size_t* all) { IN_CONTEXT; return *free = total - used, *all = total, OK; }

// An allocation ends just before an unreadable page, so a kernel that overruns it crashes.
API cuMemAlloc_v2(CUdeviceptr* at, size_t bytes) {
  IN_CONTEXT;
  if (!bytes) return INVALID_VALUE;
  if (bytes > total - used) return OUT_OF_MEMORY;
  size_t padded = (bytes + 15) & -16, inner = (padded + PAGE - 1) & -PAGE;
  char* mapping = (char*)mmap(nullptr, inner + 2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED || mprotect(mapping + PAGE, inner, PROT_READ | PROT_WRITE)) return OUT_OF_MEMORY;
  *at = CUdeviceptr(memset(mapping + PAGE + inner - padded, 0xa5, padded));
  allocations[*at] = {bytes, mapping, inner + 2 * PAGE}, used += bytes;
  return OK;
}

API cuMemFree_v2(CUdeviceptr at) {
  IN_CONTEXT;
  auto found = allocations.find(at);
  if (found == allocations.end()) return INVALID_VALUE;
  munmap(found->second.mapping, found->second.mapped), used -= found->second.bytes;
  return allocations.erase(found), OK;
}

API cuMemsetD8_v2(CUdeviceptr to, unsigned char value, size_t bytes) {
  IN_CONTEXT;
  return allocated(to, bytes) ? memset((void*)to, value, bytes), OK : INVALID_VALUE;
}

API cuMemcpyHtoD_v2(CUdeviceptr to, const void* from, size_t bytes) {
  IN_CONTEXT;
  return allocated(to, bytes) ? memcpy((void*)to, from, bytes), OK : INVALID_VALUE;
}

API cuMemcpyDtoH_v2(void* to, CUdeviceptr from, size_t bytes) {
  IN_CONTEXT;
  return allocated(from, bytes) ? memcpy(to, (void*)from, bytes), OK : INVALID_VALUE;
}

API cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned count, CUjit_option* options, void** values) {
  IN_CONTEXT;
  if (strstr((const char*)image, ".target sm_")) return *module = CUmodule(new std::string((const char*)image)), OK;
  if (count == 2 && int(options[0]) == 5 && int(options[1]) == 6) snprintf((char*)values[0], size_t(values[1]), "no .target");
  return INVALID_PTX;
}

API cuModuleUnload(CUmodule module) { IN_CONTEXT; return delete (std::string*)module, OK; }

API cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  IN_CONTEXT;
  if (((std::string*)module)->find(std::string(".entry ") + name + "(") == std::string::npos) return NOT_FOUND;
  for (const Kernel* k = standin::kernels; k->name; k++)
    if (!strcmp(k->name, name)) return *function = CUfunction(k), k->sizesMatch ? OK : INVALID_PTX;
  return NOT_FOUND;
}

API cuFuncSetAttribute(CUfunction function, CUfunction_attribute which, int value) {
  IN_CONTEXT;
  if (int(which) != 8 || size_t(value) > MAX_SHARED) return INVALID_VALUE;
  return sharedLimits[(const Kernel*)function] = value, OK;
}

API cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction, int threads, size_t shared) {
  IN_CONTEXT;
  return *blocks = unsigned(threads) <= standin::MAX_THREADS && shared <= MAX_SHARED, OK;
}

API cuLaunchKernel(CUfunction function, unsigned blocks, unsigned gridY, unsigned gridZ, unsigned threads, unsigned blockY,
                   unsigned blockZ, unsigned shared, CUstream stream, void** args, void** extra) {
  IN_CONTEXT;
  auto kernel = (const Kernel*)function;
  size_t limit = sharedLimits.count(kernel) ? sharedLimits[kernel] : DEFAULT_SHARED;
  if (!blocks || blocks >> 31 || !threads || threads > standin::MAX_THREADS || gridY * gridZ * blockY * blockZ != 1 ||
      shared > limit || stream || extra)
    return INVALID_VALUE;
  if (launchesLeft-- == 0) return sticky = LAUNCH_FAILED, OK;
  alignas(16) static char memory[MAX_SHARED];
  standin::dynamicShared = memory;
  gridDim = {blocks, 1, 1}, blockDim = {threads, 1, 1};
  for (blockIdx.x = 0; blockIdx.x < blocks && !sticky; blockIdx.x++) {
    memset(memory, 0xa5, shared);
    if (!standin::runBlock(kernel, args)) sticky = LAUNCH_FAILED;
  }
  return OK;
}
