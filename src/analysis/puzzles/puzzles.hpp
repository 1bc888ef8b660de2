// Finds the puzzles of a game: the positions in which, after an error, exactly one move wins, or
// else those in which a student should have found a better move.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/puzzles/solution_search.hpp"
#include "analysis/scored_game.hpp"

namespace warpmate {

/// It works in rounds, as the EvalPlanner does.
class PuzzleFinder {
 public:
  PuzzleFinder(const ScoredGame& scored, const AnalysisSettings& settings,
               std::optional<Color> student);

  void ask(Batch& batch);
  void receive(std::span<const SearchResult> results);
  /// The notes must have their marks.
  void add_to(GameNotes& notes) const;

 private:
  const ScoredGame& scored_;
  std::optional<Color> student_;
  std::vector<SolutionSearch> searches_;
};

}  // namespace warpmate
