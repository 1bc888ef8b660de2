// What a running CUDA thread, here called a lane, may ask of the scheduler.
#pragma once

#include <cstdint>
#include <source_location>

namespace warpmate::simt {

inline constexpr unsigned kWarpSize = 32;

using Site = std::source_location;

enum class Collective { SyncThreads, SyncWarp, Shuffle, Ballot, Any, Add, Max, Or };

/// One lane's part in a collective.
struct Request {
  Collective collective;
  Site site;
  unsigned mask = 0;
  std::int64_t value = 0;
  unsigned source = 0;  // the lane that a shuffle reads
};

/// Waits for the other lanes of the collective, and returns this lane's result.
std::int64_t meet(const Request& request);

/// Lets other lanes run. It orders no memory.
void give_way();

void* block_memory();

}  // namespace warpmate::simt
