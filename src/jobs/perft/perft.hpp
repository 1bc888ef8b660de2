// What `perft` does, apart from its command line.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "jobs/perft/count.hpp"
#include "uci/client/engine.hpp"
#include "warpmate/notation/fen.hpp"

namespace warpmate {

/// Counts one position; or checks suites, against us or an engine; or writes a suite.
struct PerftJob {
  std::string fen{kStartFen};  // unless there are suites
  std::int64_t depth = -1;     // negative for the depths that the suites have
  bool divide = false;
  bool statistics = false;

  std::vector<std::string> suites;
  std::string encoding;
  std::int64_t max_depth = kMaxPerftDepth + 1;
  std::int64_t max_nodes = -1;  // negative for any
  std::int64_t every = 1;       // of the positions of games
  std::optional<uci::EngineSettings> engine;

  std::string output = "-";
  bool jsonl = false;
  PerftSettings settings;
};

PerftTotals run_job(const PerftJob& job, const DeviceChoice& devices, PerftObserver& observer,
                    const std::stop_token& stop);

}  // namespace warpmate
