// Counts perft tasks: on which devices, with what checkpoints, and what follows a device's failure.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "jobs/perft/observer.hpp"
#include "perft/counter.hpp"
#include "perft/work.hpp"
#include "pipeline/devices.hpp"

namespace warpmate {

struct PerftSettings {
  std::int64_t hash_megabytes = 1024;
  LeafCode leaves = supported_leaf_code().front();
  std::string checkpoint;  // empty for a name that follows from the tasks
  std::int64_t checkpoint_seconds = 30;
  bool resumes = false;  // so that even a short count leaves a checkpoint when it is stopped
  bool restarts = false;
  bool keeps_checkpoints = true;
  /// A GPU takes a second or so to start, in which a core counts about this many nodes.
  double nodes_while_gpu_starts = 5e9;
};

struct PerftCounting {
  const PerftSettings& settings;
  const DeviceChoice& devices;
  PerftObserver& observer;
  std::stop_token stop;

  /// One count for each task, or with `statistics` one for each of kStatisticNames.
  [[nodiscard]] std::vector<Count> count(std::span<const PerftTask> tasks,
                                         bool statistics = false) const;
};

void refuse_overflow(std::span<const Count> counts);

}  // namespace warpmate
