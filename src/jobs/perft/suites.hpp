// `perft` on many positions: checking suites, against us or an engine, and writing new ones.
#pragma once

#include <string>
#include <vector>

#include "io/output.hpp"
#include "jobs/perft/count.hpp"
#include "perft/suite.hpp"
#include "uci/client/engine.hpp"

namespace warpmate {

struct SuiteRun {
  const PerftCounting& counting;
  io::Output& output;
  bool jsonl;

  /// Compares every count of the rows with ours.
  [[nodiscard]] PerftTotals check(const std::vector<Suite>& suites) const;
  /// Compares them with an engine's. Where a row has a depth but no count, ours is expected.
  [[nodiscard]] PerftTotals check_engine(std::vector<Suite> suites,
                                         const uci::EngineSettings& engine) const;
  /// Fills in the counts that rows lack, and writes them as a suite.
  [[nodiscard]] PerftTotals write(std::vector<Suite> suites) const;
};

}  // namespace warpmate
