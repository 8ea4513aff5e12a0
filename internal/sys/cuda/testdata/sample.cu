// Kernels for the tests of the driver and its stand-in.
struct Line { int slope; long long offset; };

extern "C" __global__ void plot(long long* out, Line line, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = line.slope * i + line.offset;
}

// Sums through a warp's shuffles, then a block's shared memory, then an atomic.
extern "C" __global__ void sum(const int* in, int* total) {
  __shared__ int parts[32];
  int value = in[blockIdx.x * blockDim.x + threadIdx.x];
  for (int bits = 16; bits; bits /= 2) value += __shfl_xor_sync(~0u, value, bits);
  if (threadIdx.x % 32 == 31) parts[threadIdx.x / 32] = value;
  __syncthreads();
  if (threadIdx.x < blockDim.x / 32) atomicAdd(total, parts[threadIdx.x]);
}

// Half of a warp waits for the other half, which waits for the block.
extern "C" __global__ void deadlock() {
  if (threadIdx.x & 1) __syncwarp();
  else __syncthreads();
}
