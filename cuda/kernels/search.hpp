// The search kernel: each block is one warp, which takes units from a queue and searches them. The
// host adds to the queue and collects results between launches, and a search outlasts many.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/worker.hpp"
#include "runtime/api.hpp"

namespace warpmate::gpu {

/// Nodes between a warp's looks at whether the launch is over.
inline constexpr std::uint32_t kPollNodes = 64;

/// A unit's number is how many were queued before it, and wraps round.
struct QueuedUnit {
  const SearchRequest* requests;
  const Key* history;  // what the requests' ranges index
  Hints hints;
  HashEntry* table;  // its own, with 2^hash_bits entries
  std::uint32_t request_count;
  int hash_bits;
};

/// What a warp is working on. All zero at first.
struct WarpWork {
  QueuedUnit unit;
  std::uint32_t number;
  UnitProgress progress;
};

/// A unit's requests are reported in order.
struct FinishedRequest {
  std::uint32_t unit;
  SearchResult result;
};

/// All zero at first.
struct QueueCounters {
  /// Zero before each launch.
  struct OfLaunch {
    std::uint32_t requests_finished;
    std::uint32_t slices_spent;
  } launch;
  std::uint32_t units_taken;
};

/// All pointers, and those that they lead to, are to device memory.
struct SearchLaunch {
  Networks networks;
  const QueuedUnit* queue;  // a ring: a unit is at its number & queue_mask
  std::uint32_t queue_mask;
  std::uint32_t queue_end;  // how many units have ever been queued
  QueueCounters* counters;
  FinishedRequest* finished;  // room for every request that is not finished yet
  WarpWork* work;             // one for each warp
  SearchState* states;        // one for each warp, all zero at first
  std::uint32_t slice_nodes;
  bool is_crowded;  // some unfinished request is
};

/// Queues one launch. It ends when all work is done, or soon after one warp has spent its slice, so
/// that no warp waits for a slower one.
void launch_search(const SearchLaunch& arguments, unsigned warps, StreamHandle stream);
int search_warps_per_multiprocessor();

}  // namespace warpmate::gpu
