// One step of training, as train.Update defines it.
//
// A batch is cut into tiles of samples, and the hidden units into strips. A block takes one tile and
// one strip, so that the rows that it reads again and again stay in its multiprocessor's cache.
// A team of eight lanes, with four floats each, covers a strip's width: one cache line.
#include "../../gpunet/kernels/input_pieces.h"
#include "../../gpunet/kernels/relations.h"
#include "../../gpunet/kernels/sample.h"

constexpr int MAX_INPUTS = 32 + MAX_RELATIONS, MAX_OUTPUTS = 32;
constexpr int TILE = 512, SIDES = 2 * TILE;  // a side is a sample as the mover or the opponent sees it
constexpr int STRIP = 32, TEAM = STRIP / 4, BLOCK = 1024, TEAMS = BLOCK / TEAM;

// A tile's samples in order of output bucket, indexed both ways.
struct Tile {
  u32 rows[TILE][MAX_INPUTS];       // both sides' rows for each input
  u32 entries[SIDES * MAX_INPUTS];  // row << 16 | side, in order of row
  float target[TILE], slope[TILE];  // slope is the loss's, at the sample's output
  u16 inputs[TILE];                 // 0 for the padding of a batch's last tile
  u8 bucket[TILE];
  int entryCount;
};

// What train.Layout and train.Factors say about a row.
struct RowRule {
  int factor;  // the row that is added to it, or negative
  float limit;
};

struct Model {
  Description description;
  float *weights, *mean, *square;
  float* gradient;  // with each strip's columns in the order of gradientColumn
  float* input;     // the input weights with their factors added
  const RowRule* rules;
  int hidden, outputBuckets;
  int relationRow, inputRows, biasRow, outputRow, outputBiasRow;  // train.Layout
  float relationLimit;
};

struct Batch {
  const Sample* samples;
  Tile* tiles;
  int* places;     // scratch: for each tile, one for each input row
  float4* active;  // [tile][strip][side][TEAM]: activations, and later the slopes there
  float* shares;   // [tile][strip][side]: of the output
  double* loss;
  long long size;
};

struct Update {
  float beta1, rest1, beta2, rest2, epsilon, floor, keep, relationKeep, rate;
};

// train.Dropout.
struct Dropout {
  float share;
  u32 seed;
};

constexpr u64 GOLDEN = 0x9e3779b97f4a7c15;

// SplitMix64.
DEVICE u64 mix(u64 x) {
  x += GOLDEN;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

DEVICE float sigmoid(float x) { return 1 / (1 + expf(-x)); }
DEVICE void operator+=(float4& a, float4 b) { a.x += b.x, a.y += b.y, a.z += b.z, a.w += b.w; }
DEVICE float4 operator*(float4 a, float4 b) { return {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w}; }
DEVICE float4 operator*(float4 a, float b) { return {a.x * b, a.y * b, a.z * b, a.w * b}; }

// Fills a batch at random from span samples of the ring that self-play fills, from first on.
extern "C" __global__ void draw(const Sample* ring, u64 ringSize, u64 first, u64 span, u64 seed, Sample* batch, int size) {
  u64 chosen = first + __umul64hi(mix(seed + threadNumber() * GOLDEN), span);
  if (threadNumber() < size) batch[threadNumber()] = ring[chosen % ringSize];
}

// train.Dropout.Keeps.
DEVICE bool keeps(Dropout dropout, u32 salt, u32 rows) {
  u32 x = (rows ^ salt) * 0x9e3779b1;
  x = (x ^ x >> 15) * 0x85ebca6b;
  return x >> 16 >= u32(dropout.share * 65536);
}

// Lists the rows of a sample's pieces, and of the relations that it keeps. Returns how many.
DEVICE int listRows(const Description& d, const Sample& s, Dropout dropout, u32* rows) {
  Board board = s.board();
  u32 views = viewsOf(d, board);
  RowList list = {rows}, none = {};
  for (u64 set = s.occupied; set;) {
    u32 input = pieceInput(d, board, pop(set));
    list.add(pieceRow(d, halfOf(views, WHITE), input) | pieceRow(d, halfOf(views, BLACK), input) << 16);
  }
  RowList kept = list;
  u64 targets[ATTACKER_KINDS] = {};
  compareRelations(d, views, {}, board, targets, list, none);

  u32 salt = mix(s.occupied + dropout.seed);
  for (int i = kept.count; i < list.count; i++)
    if (keeps(dropout, salt, rows[i])) kept.add(rows[i]);
  return kept.count;
}

// Returns the sum of count over the block's earlier threads.
DEVICE int countBefore(int count) {
  __shared__ int warpTotals[TILE / 32];
  int sum = count, lane = threadIdx.x & 31;
  for (int by = 1; by < 32; by *= 2)
    if (int other = __shfl_up_sync(WARP, sum, by); lane >= by) sum += other;
  if (lane == 31) warpTotals[threadIdx.x / 32] = sum;
  __syncthreads();
  for (int warp = 0; warp < int(threadIdx.x / 32); warp++) sum += warpTotals[warp];
  return sum - count;
}

// A block a tile, a thread a sample: two counting sorts, of samples by bucket and of entries by row.
extern "C" __global__ void __launch_bounds__(TILE) indexTiles(Model m, Batch b, float resultWeight, Dropout dropout) {
  __shared__ int bucketSizes[MAX_OUTPUTS];
  Tile& tile = b.tiles[blockIdx.x];
  int* places = b.places + u64(blockIdx.x) * m.inputRows;
  if (threadIdx.x < MAX_OUTPUTS) bucketSizes[threadIdx.x] = 0;
  for (int row = threadIdx.x; row < m.inputRows; row += TILE) places[row] = 0;
  __syncthreads();

  Sample s = {};
  if (threadNumber() < b.size) s = b.samples[threadNumber()];
  int bucket = m.description.outputBucket(s.count);
  int at = atomicAdd(&bucketSizes[bucket], 1);
  __syncthreads();
  for (int earlier = 0; earlier < bucket; earlier++) at += bucketSizes[earlier];
  u32* rows = tile.rows[at];
  int inputs = s.count ? listRows(m.description, s, dropout, rows) : 0;
  tile.inputs[at] = inputs;
  tile.bucket[at] = bucket;
  tile.target[at] = resultWeight * s.result / 2 + (1 - resultWeight) * sigmoid(float(s.score) / m.description.scale);
  for (int i = 0; i < 2 * inputs; i++) atomicAdd(&places[halfOf(rows[i / 2], i % 2)], 1);
  __syncthreads();

  int each = (m.inputRows + TILE - 1) / TILE;
  int from = threadIdx.x * each, to = min(from + each, m.inputRows);
  int count = 0;
  for (int row = from; row < to; row++) count += __ldcg(&places[row]);
  int place = countBefore(count);
  for (int row = from; row < to; row++) place += atomicExch(&places[row], place);
  if (threadIdx.x == TILE - 1) tile.entryCount = place;
  __syncthreads();

  for (int i = 0; i < 2 * inputs; i++) {
    u32 row = halfOf(rows[i / 2], i % 2);
    tile.entries[atomicAdd(&places[row], 1)] = row << 16 | (2 * at + i % 2);
  }
}

// A thread's place in a block that has one tile and one strip.
struct Place {
  int strips, strip, team, lane;
  Tile& tile;
  float4* active;

  DEVICE Place(const Model& m, const Batch& b)
      : strips(m.hidden / STRIP), strip(blockIdx.x % strips), team(threadIdx.x / TEAM), lane(threadIdx.x % TEAM),
        tile(b.tiles[blockIdx.x / strips]), active(b.active + u64(blockIdx.x) * SIDES * TEAM + lane) {}

  DEVICE float4 load(const float* matrix, int row) const { return __ldg((const float4*)matrix + ((row * strips + strip) * TEAM + lane)); }
};

extern "C" __global__ void __launch_bounds__(BLOCK) forwardPass(Model m, Batch b) {
  Place p(m, b);
  for (int side = p.team; side < SIDES; side += TEAMS) {
    float4 sum = p.load(m.weights, m.biasRow);
    const u32* rows = p.tile.rows[side / 2];
#pragma unroll 4
    for (int i = 0, inputs = p.tile.inputs[side / 2]; i < inputs; i++) sum += p.load(m.input, halfOf(rows[i], side % 2));
    float4 a = {__saturatef(sum.x), __saturatef(sum.y), __saturatef(sum.z), __saturatef(sum.w)};
    p.active[side * TEAM] = a;

    float4 terms = a * a * p.load(m.weights, m.outputRow + 2 * p.tile.bucket[side / 2] + side % 2);
    float share = (terms.x + terms.y) + (terms.z + terms.w);
    for (int bits = TEAM / 2; bits; bits /= 2) share += __shfl_xor_sync(WARP, share, bits);
    if (p.lane == 0) b.shares[u64(blockIdx.x) * SIDES + side] = share;
  }
}

// A team adds its lanes' first floats, then their second and so on. In this order each such atomic
// addition touches one memory sector, not four.
DEVICE int gradientColumn(int column) { return (column & -STRIP) + column % 4 * TEAM + column % STRIP / 4; }

// A block a tile, a thread a sample: the loss and its slope.
extern "C" __global__ void __launch_bounds__(TILE) judge(Model m, Batch b) {
  __shared__ float biasSlopes[MAX_OUTPUTS];
  if (threadIdx.x < MAX_OUTPUTS) biasSlopes[threadIdx.x] = 0;
  __syncthreads();

  Tile& tile = b.tiles[blockIdx.x];
  int at = threadIdx.x, strips = m.hidden / STRIP;
  float output = m.weights[m.outputBiasRow * m.hidden + tile.bucket[at]];
  const float* shares = b.shares + u64(blockIdx.x) * strips * SIDES + 2 * at;
  for (int strip = 0; strip < strips; strip++) output += shares[strip * SIDES] + shares[strip * SIDES + 1];
  float predicted = sigmoid(output);
  float miss = tile.inputs[at] ? predicted - tile.target[at] : 0;
  float loss = miss * miss;
  tile.slope[at] = 2 * miss * predicted * (1 - predicted) / b.size;
  atomicAdd(&biasSlopes[tile.bucket[at]], tile.slope[at]);
  for (int bits = 16; bits; bits /= 2) loss += __shfl_xor_sync(WARP, loss, bits);
  if (at % 32 == 0) atomicAdd(b.loss, double(loss));
  __syncthreads();
  if (at < m.outputBuckets) atomicAdd(&m.gradient[m.outputBiasRow * m.hidden + gradientColumn(at)], biasSlopes[at]);
}

// Sums in registers for as long as the row stays the same, to spare atomic additions.
class RowSum {
 public:
  DEVICE RowSum(const Model& m, const Place& p) : gradient(m.gradient + p.strip * STRIP + p.lane), hidden(m.hidden) {}
  DEVICE ~RowSum() { flush(); }

  DEVICE void add(int to, float4 value) {
    if (to != row) {
      flush();
      row = to;
      sum = {};
    }
    sum += value;
  }

 private:
  float* gradient;
  int hidden, row = -1;
  float4 sum = {};

  DEVICE void flush() {
    if (row < 0) return;
    float* at = gradient + row * hidden;
    atomicAdd(at, sum.x), atomicAdd(at + TEAM, sum.y), atomicAdd(at + 2 * TEAM, sum.z), atomicAdd(at + 3 * TEAM, sum.w);
  }
};

DEVICE float unlessSaturated(float a) { return a < 1 ? a : 0; }

// Replaces activations with slopes, and adds to the gradients of the output weights and the bias.
DEVICE void derive(const Model& m, const Place& p) {
  constexpr int EACH = SIDES / TEAMS;
  RowSum output(m, p), bias(m, p);
  for (int i = 0; i < EACH; i++) {
    int sample = p.team / 2 * EACH + i, side = 2 * sample + p.team % 2, row = m.outputRow + 2 * p.tile.bucket[sample] + side % 2;
    float4 a = p.active[side * TEAM], free = {unlessSaturated(a.x), unlessSaturated(a.y), unlessSaturated(a.z), unlessSaturated(a.w)};
    float4 slope = free * p.load(m.weights, row) * (2 * p.tile.slope[sample]);
    output.add(row, a * a * p.tile.slope[sample]);
    bias.add(m.biasRow, slope);
    p.active[side * TEAM] = slope;
  }
}

extern "C" __global__ void __launch_bounds__(BLOCK) backwardPass(Model m, Batch b) {
  Place p(m, b);
  derive(m, p);
  __syncthreads();

  // Teams take equal shares of the entries, however unevenly the rows are used.
  RowSum input(m, p);
  int each = (p.tile.entryCount + TEAMS - 1) / TEAMS, end = min((p.team + 1) * each, p.tile.entryCount);
  for (int i = p.team * each; i < end; i++) {
    u32 entry = p.tile.entries[i];
    input.add(entry >> 16, p.active[(entry & 0xffff) * TEAM]);
  }
}

DEVICE float within(float x, float limit) { return fminf(fmaxf(x, -limit), limit); }

// A thread for each weight of the inputs: what the forward pass adds up. gain makes up for dropout.
extern "C" __global__ void prepareInput(Model m, float gain) {
  int row = threadNumber() / m.hidden, column = threadNumber() % m.hidden;
  float sum = m.weights[threadNumber()];
  if (int factor = m.rules[row].factor; factor >= 0) sum += m.weights[factor * m.hidden + column];
  m.input[threadNumber()] = row < m.relationRow ? sum : gain * within(sum, m.relationLimit);
}

// AdamW, with a thread for each weight from firstRow on. A row hands its gradient on to its factor, so the
// factors wait for a second launch.
extern "C" __global__ void updateWeights(Model m, Update u, int firstRow) {
  int at = firstRow * m.hidden + threadNumber();
  int row = at / m.hidden, slot = gradientColumn(at % m.hidden);
  RowRule rule = m.rules[row];
  float gradient = m.gradient[row * m.hidden + slot];
  m.gradient[row * m.hidden + slot] = 0;
  if (rule.factor >= 0 && gradient != 0) atomicAdd(&m.gradient[rule.factor * m.hidden + slot], gradient);

  gradient += u.floor;
  float mean = u.beta1 * m.mean[at] + u.rest1 * gradient;
  float square = u.beta2 * m.square[at] + u.rest2 * (gradient * gradient);
  m.mean[at] = mean;
  m.square[at] = square;
  float keep = row >= m.relationRow && row < m.inputRows ? u.relationKeep : u.keep;
  m.weights[at] = within(keep * m.weights[at] - u.rate * (mean / (sqrtf(square) + u.epsilon)), rule.limit);
}

// What the Go side must agree with, and then the size of a tile, which only the kernels look into.
extern "C" __global__ void describeTraining(int* out) {
  const int facts[] = {sizeof(Sample), sizeof(InputTables), MAX_OUTPUTS, TILE, STRIP, BLOCK, sizeof(Tile)};
  for (int fact : facts) *out++ = fact;
}
