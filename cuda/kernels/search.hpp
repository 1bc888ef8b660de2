// The search kernel: each block is one warp, which takes units from a queue and searches them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/api.hpp"
#include "warpmate/engine/worker.hpp"

namespace warpmate::gpu {

/// Zero before a batch's first launch.
struct QueueCounters {
  unsigned long long units_taken;  // idle warps count on past the end, so this must not wrap
  std::uint32_t jobs_finished;
};

/// A warp's memory is a SearchState followed by its hash table.
WM_HD constexpr std::size_t warp_memory_bytes(int hash_bits) {
  return sizeof(SearchState) + (sizeof(HashEntry) << hash_bits);
}

/// All pointers are to device memory.
struct SearchLaunch {
  const Network* network;
  BatchView batch;
  std::uint32_t unit_count;
  QueueCounters* counters;
  UnitProgress* progress;  // one for each warp, zero before a batch's first launch
  std::byte* warp_memory;
  int largest_hash_bits;
  std::uint32_t slice_nodes;
};

/// Queues one slice. Launching again with the same arguments goes on from there.
void launch_search(const SearchLaunch& arguments, unsigned warps, StreamHandle stream);
int search_warps_per_multiprocessor();

}  // namespace warpmate::gpu
