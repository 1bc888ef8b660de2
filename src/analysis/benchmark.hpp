// Times the analysis of games, without reading or writing any.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>

#include "analysis/analyse.hpp"

namespace warpmate {

struct BenchmarkResult {
  std::uint64_t positions = 0;
  std::uint64_t nodes = 0;
  double seconds = 0;
  /// The CPU time of the calling thread, which is the one that feeds a GPU.
  double feeding_seconds = 0;
};

/// Keeps `backend` as busy as a long job would, going round and round `games`. No game starts
/// after `seconds`, and the time counted is until the last has ended.
BenchmarkResult benchmark(std::span<const MainLine> games, const AnalysisSettings& settings,
                          Backend& backend, double seconds, const std::stop_token& stop);

}  // namespace warpmate
