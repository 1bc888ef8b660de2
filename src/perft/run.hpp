// Counts the pieces of a perft on several counters at once.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <stop_token>

#include "perft/counter.hpp"
#include "perft/work.hpp"

namespace warpmate {

/// Both are called on the thread that calls `count_pieces`.
struct PerftCallbacks {
  /// Several times a second, with about what share is done. True asks for a checkpoint.
  std::function<bool(double share)> on_progress = [](double /*share*/) { return false; };
  /// Also called once when the run is stopped or fails.
  std::function<void(const PerftWork& rest)> on_checkpoint = [](const PerftWork& /*rest*/) {};
};

/// Ends a run. Other counters can go on with what is left.
struct CounterFailure : std::runtime_error {
  CounterFailure(const char* cause, const PerftCounter& failed)
      : std::runtime_error(cause), counter(&failed) {}

  const PerftCounter* counter;
  std::shared_ptr<const PerftWork> rest;
};

/// The sums once no piece is left.
std::vector<Count> count_pieces(const PerftWork& work,
                                std::span<const std::unique_ptr<PerftCounter>> counters,
                                const PerftCallbacks& callbacks, const std::stop_token& stop);

}  // namespace warpmate
