// Keeps a device's queue of units topped up from a source of tasks, and hands back their results.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <stop_token>
#include <unordered_map>
#include <vector>

#include "backend/block_allocator.hpp"
#include "backend/launcher.hpp"
#include "backend/task.hpp"

namespace warpmate::gpu {

/// One thread at a time may use it, with its device selected. After an exception it must be
/// destroyed, which puts its tasks back.
class Dispatcher {
 public:
  /// The networks are in device memory.
  Dispatcher(const Networks& networks, const SearchLimits& limits);

  /// Until the device has done all that it took, and no task is waiting. It calls `count` with the
  /// number of requests that each launch has finished.
  void run(TaskSource& tasks, const std::function<void(std::size_t)>& count,
           const std::stop_token& stop);

 private:
  using Block = BlockAllocator::Block;

  struct OpenTask {
    Task task;
    std::size_t units_added = 0;
    std::size_t units_finished = 0;
  };

  struct Unit {
    std::shared_ptr<OpenTask> owner;
    const WorkUnit* unit;
    Block table;
    std::shared_ptr<Block> data{};  // shared by the units that were uploaded together
    std::uint32_t requests_finished = 0;
  };

  [[nodiscard]] bool wants_more() const;
  void top_up(TaskSource& tasks);
  /// False if there is no room for it yet.
  bool add(const WorkUnit& unit);
  void launch();
  std::size_t collect(TaskSource& tasks);

  SearchLimits limits_;
  std::unique_ptr<BlockAllocator> tables_, uploads_;

  std::shared_ptr<OpenTask> next_;                 // taken, with units still to add
  std::unordered_map<std::uint32_t, Unit> units_;  // added and not finished, by number
  std::uint32_t units_added_ = 0;
  std::size_t unfinished_requests_ = 0;
  std::size_t crowded_requests_ = 0;  // among those
  /// The costs of the last units added: those that no warp is known to have taken.
  std::deque<std::uint64_t> waiting_;
  std::uint64_t waiting_cost_ = 0;
  /// The data of the last units added: those that are not uploaded yet.
  std::size_t staged_units_ = 0;
  std::vector<SearchRequest> staged_requests_;
  std::vector<Hint> staged_hints_;
  std::vector<Key> staged_history_;

  Launcher launcher_;  // last, so that its stream is drained before the blocks go
};

}  // namespace warpmate::gpu
