// One stream with its buffers: what it takes to have one batch on the device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "kernels/search.hpp"
#include "runtime/resources.hpp"
#include "warpmate/backend/batch.hpp"

namespace warpmate::gpu {

struct ChannelLimits {
  std::size_t memory;  // on the device, in bytes
  std::size_t warps;
  std::uint32_t slice_nodes;
};

/// One thread at a time may use it, with its device selected.
class Channel {
 public:
  /// `network` is in device memory.
  Channel(const Network* network, const ChannelLimits& limits)
      : network_(network), limits_(limits) {}

  /// Calls `after_launch` with the number of jobs just finished. It may throw to give up.
  std::vector<SearchResult> search(const Batch& batch,
                                   const std::function<void(std::uint32_t)>& after_launch);
  std::vector<Score> evaluate(std::span<const Position> positions);

  /// How many jobs or positions the share of `memory` that is kept for them holds.
  static std::size_t most_jobs(std::size_t memory);

 private:
  /// Makes room for as many of `wanted` warps as fit, and returns their number.
  unsigned reserve_warps(std::size_t wanted, std::size_t bytes_each);

  const Network* network_;
  ChannelLimits limits_;
  StagedArray<SearchJob> jobs_;
  StagedArray<WorkUnit> units_;
  StagedArray<Key> history_;
  StagedArray<SearchResult> results_;
  StagedArray<QueueCounters> counters_;
  StagedArray<Position> positions_;
  StagedArray<Score> scores_;
  DeviceBuffer<UnitProgress> progress_;
  DeviceBuffer<std::byte> warp_memory_;
  Stream stream_;
};

}  // namespace warpmate::gpu
