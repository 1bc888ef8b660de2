// `assess`, for a caller that keeps the moves in records of its own.
#pragma once

#include "warpmate/analysis/assessment.hpp"

namespace warpmate {

struct ReplayedLine {
  /// Each has its position and its eval. A mating move has no eval.
  std::span<AssessedMove* const> moves;
  std::span<const Move> played;
  const Position& end;
  std::optional<Eval> start_eval;
  std::span<const std::size_t> unjudged;  // as in MainLine
};

/// Sets each move's phase and cost. The assessment has all but its own list of moves.
GameAssessment assess_moves(const ReplayedLine& line);

}  // namespace warpmate
