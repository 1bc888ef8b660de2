#include "kernels/search.hpp"
#include "kernels/warp.cuh"

namespace warpmate::gpu {
namespace {

/// Sixteen warps on a multiprocessor leave each thread 128 registers. With fewer, it spills.
constexpr int kLeastWarps = 16;

struct SharedQueue {
  const SearchLaunch& arguments;

  [[nodiscard]] __device__ const WorkUnit* take() const {
    unsigned long long index = 0;
    if (Warp::lane() == 0) index = atomicAdd(&arguments.counters->units_taken, 1ULL);
    const auto taken =
        static_cast<std::uint32_t>(lesser<std::uint64_t>(index, arguments.unit_count));
    const std::uint32_t unit = Warp::max(taken);
    return unit < arguments.unit_count ? arguments.batch.units + unit : nullptr;
  }

  __device__ void job_finished() const {
    if (Warp::lane() == 0) atomicAdd(&arguments.counters->jobs_finished, 1U);
  }
};

__global__ void __launch_bounds__(Warp::kWidth, kLeastWarps)
    search_kernel(const __grid_constant__ SearchLaunch arguments) {
  auto* const state = reinterpret_cast<SearchState*>(
      arguments.warp_memory + blockIdx.x * warp_memory_bytes(arguments.largest_hash_bits));
  const Workspace space{arguments.progress[blockIdx.x], *state, state->stack,
                        reinterpret_cast<HashEntry*>(state + 1)};
  SharedQueue queue{arguments};
  work(Warp{}, *arguments.network, arguments.batch, queue, space, arguments.slice_nodes);
}

}  // namespace

void launch_search(const SearchLaunch& arguments, unsigned warps, StreamHandle stream) {
  launch(search_kernel, {.blocks = warps, .threads = Warp::kWidth}, stream, arguments);
}

int search_warps_per_multiprocessor() {
  return resident_blocks(search_kernel, {.threads = Warp::kWidth});
}

}  // namespace warpmate::gpu
