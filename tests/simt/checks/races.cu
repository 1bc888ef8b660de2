// Planted races, which ThreadSanitizer must report. correct_kernels.cu shows that it is silent
// when the barriers are there.
#include "support.hpp"

namespace warpmate::simt {
namespace {

constexpr gpu::LaunchShape kWarp{.shared_bytes = 128};

__global__ void read_before_written(int* out) {
  int* const shared = gpu::shared_memory<int>();
  shared[threadIdx.x] = 1;
  out[threadIdx.x] = shared[threadIdx.x ^ 1];
}

TEST(Race, NoSyncWarpAfterAWrite) {
  EXPECT_FAULT(run(read_before_written, kWarp), "data race.*read_before_written");
}

__global__ void overwritten_before_read(int* out, unsigned reader, unsigned writer) {
  int* const shared = gpu::shared_memory<int>();
  __syncwarp();
  if (threadIdx.x == reader) out[0] = shared[0];
  if (threadIdx.x == writer) shared[0] = 1;
  __syncwarp();
}

TEST(Race, BetweenTwoSyncWarpsWhicheverLaneRunsFirst) {
  EXPECT_FAULT(run(overwritten_before_read, kWarp, 3U, 20U), "data race.*overwritten_before_read");
  EXPECT_FAULT(run(overwritten_before_read, kWarp, 20U, 3U), "data race.*overwritten_before_read");
}

struct Tally {
  int total;
};

/// Marked cold so that the compiler would not choose to inline it.
[[gnu::cold]] Tally tally(const int* values, unsigned count) {
  Tally result{};
  for (unsigned i = 0; i < count; ++i) result.total += values[i] * values[count - i];
  return result;
}

__global__ void store_returned_struct(int* values) {
  auto* const shared = gpu::shared_memory<Tally>();
  shared[threadIdx.x] = tally(values, threadIdx.x);
  __shfl_sync(kAll, shared[threadIdx.x ^ 1].total + tally(values, blockDim.x - 1).total, 0);
}

TEST(Race, OnAStructThatAFunctionReturned) {
  EXPECT_FAULT(run(store_returned_struct, kWarp), "data race.*store_returned_struct");
}

template <typename Barrier>
__global__ void hand_over(int* out, unsigned reader, Barrier barrier) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread == 0) out[0] = 1;
  barrier();
  if (thread == reader) out[1] = out[0];
}

template <typename Barrier>
void expect_race(gpu::LaunchShape shape, unsigned reader, Barrier barrier) {
  EXPECT_FAULT(run(hand_over<Barrier>, shape, reader, barrier), "data race.*hand_over");
}

TEST(Race, AShuffleOrdersNoMemory) {
  expect_race({}, 1, [] { __shfl_sync(kAll, 0, 0); });
}

TEST(Race, AVoteOrdersNoMemory) {
  expect_race({}, 1, [] { __ballot_sync(kAll, 1); });
}

TEST(Race, SyncWarpOrdersOnlyTheLanesOfItsMask) {
  expect_race({}, 16, [] { __syncwarp(threadIdx.x < 16 ? 0xFFFF : 0xFFFF0000); });
}

TEST(Race, SyncWarpDoesNotOrderTwoWarps) {
  expect_race({.threads = 64}, 32, [] { __syncwarp(); });
}

TEST(Race, SyncThreadsDoesNotOrderTwoBlocks) {
  expect_race({.blocks = 2}, 32, [] { __syncthreads(); });
}

}  // namespace
}  // namespace warpmate::simt
