// Works through a plan on several counters at once.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <stop_token>

#include "perft/plan.hpp"
#include "warpmate/perft/counter.hpp"

namespace warpmate {

/// Both are called on the thread that runs the plan.
struct PerftCallbacks {
  /// Several times a second, with about what share is done. True asks for a checkpoint.
  std::function<bool(double share)> on_progress = [](double /*share*/) { return false; };
  /// Also called once when the run is stopped or fails.
  std::function<void(const PerftPlan& rest)> on_checkpoint = [](const PerftPlan& /*rest*/) {};
};

/// Ends a run. Other counters can go on with what is left.
struct CounterFailure : std::runtime_error {
  CounterFailure(const char* cause, const PerftCounter& failed)
      : std::runtime_error(cause), counter(&failed) {}

  const PerftCounter* counter;
  std::shared_ptr<const PerftPlan> rest;
};

/// The plan's sums once no piece is left.
std::vector<Count> run_perft_plan(const PerftPlan& plan,
                                  std::span<const std::unique_ptr<PerftCounter>> counters,
                                  const PerftCallbacks& callbacks, const std::stop_token& stop);

}  // namespace warpmate
