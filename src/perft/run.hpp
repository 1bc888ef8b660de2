// Works through a plan on several counters at once.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stop_token>

#include "perft/plan.hpp"
#include "warpmate/perft/counter.hpp"

namespace warpmate {

/// Both are called on the thread that runs the plan.
struct PerftWatcher {
  /// Several times a second, with about what share is done. True asks for a checkpoint.
  std::function<bool(double share)> on_progress = [](double /*share*/) { return false; };
  /// Also called once when the run is stopped or fails.
  std::function<void(const PerftPlan& rest)> on_checkpoint = [](const PerftPlan& /*rest*/) {};
};

/// The plan's sums once no piece is left.
std::vector<Count> run_plan(const PerftPlan& plan,
                            std::span<const std::unique_ptr<PerftCounter>> counters,
                            const PerftWatcher& watcher, const std::stop_token& stop);

}  // namespace warpmate
