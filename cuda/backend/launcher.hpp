// The search kernel's memory, and its launches. These follow each other on one stream, with their
// copies, and the host reads the results of one while the next runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>

#include "kernels/search.hpp"
#include "runtime/resources.hpp"

namespace warpmate::gpu {

struct SearchLimits {
  std::size_t memory;  // on the device, in bytes
  std::size_t warps;
  std::uint32_t slice_nodes;
  std::size_t launches;  // that are queued at once
};

/// One thread at a time may use it, with its device selected.
class Launcher {
 public:
  /// What is copied to the device before a launch.
  struct Upload {
    std::span<const QueuedUnit> units;
    std::span<const std::byte> data;  // their requests and histories
    std::byte* destination = nullptr;
  };

  /// Lasts until the next call of `launch`.
  struct Results {
    std::span<const FinishedRequest> requests;
    std::uint32_t units_taken;  // ever
  };

  /// The networks are in device memory. It runs fewer warps if theirs would be over half the
  /// memory.
  Launcher(const Networks& networks, const SearchLimits& limits);

  [[nodiscard]] std::size_t warps() const { return states_.capacity(); }
  /// How many units may wait in the queue.
  [[nodiscard]] std::size_t queue_size() const { return queue_.capacity(); }
  /// How many requests may be unfinished.
  [[nodiscard]] std::size_t most_requests() const { return finished_.capacity(); }
  [[nodiscard]] std::size_t device_bytes() const;
  /// Raises `most_requests`, after waiting for the launches that are queued.
  void make_room_for(std::size_t requests);

  [[nodiscard]] bool is_idle() const { return launched_ == collected_; }
  [[nodiscard]] bool may_launch() const { return launched_ - collected_ < slots_.size(); }
  /// `unfinished_requests` includes those of `upload`, and `is_crowded` is whether any of them is.
  void launch(const Upload& upload, std::size_t unfinished_requests, bool is_crowded,
              std::uint32_t slice_nodes);
  /// Waits for the oldest launch.
  Results collect();

 private:
  /// The host's side of the copies of one launch.
  struct Slot {
    PinnedBuffer<std::byte> data;
    PinnedBuffer<QueuedUnit> units;
    PinnedBuffer<QueueCounters> counters;
    PinnedBuffer<FinishedRequest> finished;
    std::size_t unfinished_requests = 0;
    Event done;
  };

  void copy_in(const Upload& upload, Slot& slot);

  Networks networks_;
  DeviceBuffer<SearchState> states_;
  DeviceBuffer<WarpWork> work_;
  DeviceBuffer<QueuedUnit> queue_;
  DeviceBuffer<QueueCounters> counters_;
  DeviceBuffer<FinishedRequest> finished_;
  std::deque<Slot> slots_;
  std::uint64_t launched_ = 0;
  std::uint64_t collected_ = 0;
  std::uint32_t queue_end_ = 0;
  Stream stream_;
};

[[noreturn]] void throw_too_little_memory(std::size_t bytes_needed);

}  // namespace warpmate::gpu
