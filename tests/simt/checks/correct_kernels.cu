// Correct kernels give CUDA's results, and no sanitizer objects to them.
#include <algorithm>
#include <cstdint>
#include <thread>

#include "simt/control.hpp"
#include "support.hpp"

namespace warpmate::simt {
namespace {

/// Stores what `compute` gives each thread.
template <typename T, typename Compute>
__global__ void store(T* out, Compute compute) {
  out[blockIdx.x * blockDim.x + threadIdx.x] = compute(static_cast<int>(threadIdx.x));
}

template <typename Compute, typename Rule>
void expect_results(Compute compute, Rule rule, gpu::LaunchShape shape = {}) {
  EXPECT_EQ(run(store<decltype(rule(0)), Compute>, shape, compute),
            tabulate(shape.blocks * shape.threads, rule));
}

TEST(Threads, KnowTheirPlaceInAGridLargerThanTheMachine) {
  expect_results(
      [](int thread) { return gridDim.x * 1000000 + blockDim.x * 1000 + blockIdx.x * 40 + thread; },
      [](int i) { return 5040000U + i; }, {.blocks = 5, .threads = 40});
}

TEST(Shuffle, ReadsTheNamedLaneOfItsOwnWarp) {
  expect_results([](int thread) { return __shfl_sync(kAll, -thread, 33); },
                 [](int i) { return i < 32 ? -1 : -33; }, {.threads = 64});
}

TEST(Shuffle, CarriesAllSixtyFourBits) {
  expect_results([](int lane) { return __shfl_xor_sync(kAll, ~std::uint64_t{0} << lane * 2, 5); },
                 [](int i) { return ~std::uint64_t{0} << (i ^ 5) * 2; });
}

TEST(Shuffle, KeepsItsOwnValueAtTheEdges) {
  expect_results([](int lane) { return __shfl_up_sync(kAll, lane, 3); },
                 [](int i) { return i < 3 ? i : i - 3; });
  expect_results([](int lane) { return __shfl_down_sync(kAll, lane, 3); },
                 [](int i) { return i > 28 ? i : i + 3; });
}

TEST(Shuffle, StaysWithinItsWidth) {
  expect_results([](int lane) { return __shfl_sync(kAll, lane, 2, 8); },
                 [](int i) { return (i & 24) + 2; });
  expect_results([](int lane) { return __shfl_up_sync(kAll, lane, 1, 8); },
                 [](int i) { return i % 8 == 0 ? i : i - 1; });
  expect_results([](int lane) { return __shfl_down_sync(kAll, lane, 1, 8); },
                 [](int i) { return i % 8 == 7 ? i : i + 1; });
  expect_results([](int lane) { return __shfl_xor_sync(kAll, lane, 8, 8); },
                 [](int i) { return i & ~8; });
}

TEST(Vote, CountsEveryLane) {
  expect_results([](int lane) { return __ballot_sync(kAll, lane & 3); },
                 [](int) { return 0xEEEEEEEEU; });
  expect_results([](int thread) { return __any_sync(kAll, thread == 63 ? 8 : 0); },
                 [](int i) { return i / 32; }, {.threads = 64});
}

TEST(Reduce, RespectsSign) {
  expect_results([](int lane) { return __reduce_add_sync(kAll, -lane); }, [](int) { return -496; });
  expect_results([](int lane) { return __reduce_max_sync(kAll, -7 - lane); },
                 [](int) { return -7; });
  expect_results([](int lane) { return __reduce_max_sync(kAll, 1U << lane); },
                 [](int) { return 0x80000000U; });
  expect_results([](int lane) { return __reduce_or_sync(kAll, 1U << lane / 2); },
                 [](int) { return 0xFFFFU; });
}

TEST(Masks, LetPartOfAWarpMeetWhileTheRestWaits) {
  expect_results(
      [](int lane) {
        const int part = lane < 4 ? __reduce_add_sync(0xF, lane) : 0;
        return __reduce_add_sync(kAll, part);
      },
      [](int) { return 24; });
}

/// Passes values round the first `count` threads, seven places in all.
template <typename Barrier>
int rotate(int thread, int count, Barrier barrier) {
  int* const shared = gpu::shared_memory<int>();
  int value = thread + 100 * static_cast<int>(blockIdx.x);
  for (int round = 0; round < 7; ++round) {
    shared[thread] = value;
    barrier();
    value = shared[(thread + 1) % count];
    barrier();
  }
  return value;
}

void expect_warps_to_rotate() {
  expect_results([](int lane) { return rotate(lane, 32, [] { __syncwarp(); }); },
                 [](int i) { return (i + 7) % 32 + i / 32 * 100; },
                 {.blocks = 3, .shared_bytes = 128});
}

TEST(Barriers, SyncWarpOrdersAWarp) { expect_warps_to_rotate(); }

TEST(Barriers, SyncThreadsOrdersTheThreadsThatHaveNotExited) {
  expect_results(
      [](int thread) { return thread < 70 ? rotate(thread, 70, [] { __syncthreads(); }) : -1; },
      [](int i) { return i < 70 ? (i + 7) % 70 : -1; }, {.threads = 96, .shared_bytes = 280});
}

TEST(Streams, RunOnSeveralHostThreadsAtOnce) {
  std::vector<std::jthread> threads(3);
  for (std::jthread& thread : threads) {
    thread = std::jthread([] {
      for (int repeat = 0; repeat < 3; ++repeat) expect_warps_to_rotate();
    });
  }
}

template <typename T>
__global__ void count_threads(T* out, T step) {
  if (atomicAdd(&out[0], step) == 0) out[1] = step;
}

TEST(Atomics, AddAcrossBlocksAndReturnTheOldValue) {
  const auto narrow = run(count_threads<int>, {.blocks = 5}, -2);
  EXPECT_EQ(narrow[0], -320);
  EXPECT_EQ(narrow[1], -2);
  EXPECT_EQ(run(count_threads<unsigned long long>, {.blocks = 5}, 1ULL << 40)[0], 160ULL << 40);
}

__global__ void share_tickets(int* out) {
  if (threadIdx.x != 0) return;
  while (atomicAdd(&out[0], 1) < 90) ++out[1 + blockIdx.x];
}

TEST(Blocks, ShareAQueueOnlyWhileTheyAreResident) {
  const ScopedMachine machine({.multiprocessors = 3});
  const auto out = run(share_tickets, {.blocks = 5});
  EXPECT_EQ(std::vector(out.begin() + 1, out.begin() + 6), (std::vector{30, 30, 30, 0, 0}));
}

__global__ void add_neighbour(int* values, int parity) {
  const int lane = static_cast<int>(threadIdx.x);
  if (lane % 2 == parity) values[lane] += values[lane ^ 1] + 1;
}

TEST(Launches, SeeWhatEarlierLaunchesWrote) {
  gpu::StagedArray<int> array;
  const gpu::Stream stream;
  array.zero(32, stream);
  for (int parity : {0, 1})
    gpu::launch(add_neighbour, {}, stream.handle(), array.on_device(), parity);
  EXPECT_TRUE(
      std::ranges::equal(array.download(stream), tabulate(32, [](int i) { return 1 + i % 2; })));
}

}  // namespace
}  // namespace warpmate::simt
