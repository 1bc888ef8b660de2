// What a run of a suite prints.
#pragma once

#include <optional>
#include <string>

#include "perft/engine_perft.hpp"
#include "perft/suite.hpp"

namespace warpmate {

/// One depth of a row; or, without a depth, a row that could not be run.
struct SuiteOutcome {
  const Suite& suite;
  const SuiteRow& row;
  std::optional<int> depth{};
  std::optional<Count> expected{};
  std::optional<Count> found{};
  std::optional<EngineFault> fault{};

  [[nodiscard]] bool differs() const { return expected && found && expected != found; }
};

/// "FILE:LINE: "
std::string place_of(const Suite& suite, const SuiteRow& row);
/// Lines for people; none when all is well.
std::string outcome_text(const SuiteOutcome& outcome);
std::string outcome_json(const SuiteOutcome& outcome);
/// "FEN ;D1 20 ;D2 400"
std::string suite_line(const SuiteRow& row);

}  // namespace warpmate
