#include <type_traits>

#include "kernels/search.hpp"
#include "kernels/warp_board.cuh"
#include "kernels/warp_large.cuh"

namespace warpmate::gpu {
namespace {

/// Sixteen warps on a multiprocessor leave each thread 128 registers. With fewer, it spills.
constexpr int kLeastWarps = 16;

/// False if the queue is empty.
__device__ bool take_unit(const SearchLaunch& arguments, WarpWork& work) {
  Warp::sync();
  if (Warp::lane() == 0) {
    const std::uint32_t number = atomicAdd(&arguments.counters->units_taken, 1U);
    if (static_cast<std::int32_t>(arguments.queue_end - number) > 0) {
      const QueuedUnit unit = arguments.queue[number & arguments.queue_mask];
      work = {unit, number, {0, unit.request_count, unit.hash_bits}};
    } else {
      // Only counts past the end are taken back, so the counter never falls below the end again.
      atomicAdd(&arguments.counters->units_taken, ~0U);
    }
  }
  Warp::sync();
  return work.progress.request != work.progress.end_request;
}

__device__ bool is_launch_over(const SearchLaunch& arguments, bool has_spent_slice) {
  std::uint32_t spent = has_spent_slice ? 1 : 0;
  if (Warp::lane() == 0) spent += atomicAdd(&arguments.counters->launch.slices_spent, spent);
  return Warp::max(spent) > 0;
}

template <typename Board, typename LargeCode>
__device__ __forceinline__ void search_units(const SearchLaunch& arguments) {
  WarpWork& work = arguments.work[blockIdx.x];
  SearchState& state = arguments.states[blockIdx.x];
  const auto report = [&](std::uint32_t /*request*/, const SearchResult& result) {
    FinishedRequest& finished =
        arguments.finished[atomicAdd(&arguments.counters->launch.requests_finished, 1U)];
    finished.unit = work.number;
    finished.result = result;
  };
  if constexpr (!std::is_null_pointer_v<LargeCode>) CurrentSums::of_warp().begin(state.large_sums);
  std::uint32_t slice = arguments.slice_nodes;
  do {
    const bool begins = work.progress.request == work.progress.end_request;
    if (begins && !take_unit(arguments, work)) return;
    std::uint32_t allowance = lesser(slice, +kPollNodes);
    slice -= allowance;
    search_unit<Warp, Board>(Warp{}, arguments.networks, LargeCode{}, work.unit.requests,
                             work.unit.history, work.unit.hints,
                             {work.progress, state, in_global_memory(work.unit.table)}, begins,
                             allowance, report);
    slice += allowance;
  } while (!is_launch_over(arguments, slice == 0));
}

__global__ void __launch_bounds__(Warp::kWidth, kLeastWarps)
    search_kernel(const __grid_constant__ SearchLaunch arguments) {
  search_units<WarpBoard, WarpLarge>(arguments);
}

/// For searches with the small network alone.
__global__ void __launch_bounds__(Warp::kWidth, kLeastWarps)
    small_search_kernel(const __grid_constant__ SearchLaunch arguments) {
  search_units<WarpBoard, std::nullptr_t>(arguments);
}

/// Slower, but for any number of men. In one kernel, the two boards would not fit the registers.
__global__ void __launch_bounds__(Warp::kWidth)
    crowded_kernel(const __grid_constant__ SearchLaunch arguments) {
  search_units<CoreBoard<Warp>, WarpLarge>(arguments);
}

}  // namespace

void launch_search(const SearchLaunch& arguments, unsigned warps, StreamHandle stream) {
  if (arguments.networks.large == nullptr && !arguments.is_crowded)
    return launch(small_search_kernel, {.blocks = warps, .threads = Warp::kWidth}, stream,
                  arguments);
  launch(arguments.is_crowded ? crowded_kernel : search_kernel,
         {.blocks = warps, .threads = Warp::kWidth, .shared_bytes = sizeof(CurrentSums)}, stream,
         arguments);
}

int search_warps_per_multiprocessor() {
  return resident_blocks(search_kernel,
                         {.threads = Warp::kWidth, .shared_bytes = sizeof(CurrentSums)});
}

}  // namespace warpmate::gpu
