// Ranks the moves of each position of a game whose notes are otherwise done.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "line_search.hpp"
#include "scored_game.hpp"

namespace warpmate {

/// It takes one round, and changes no eval or judgement.
class CandidateFinder {
 public:
  CandidateFinder(const ScoredGame& scored, const AnalysisSettings& settings, GameNotes& notes)
      : scored_(scored), settings_(settings), notes_(notes) {}

  void ask(Batch& batch);
  /// Sets each move's `candidates`, and its `best` to the first of them.
  void receive(std::span<const SearchResult> results);

 private:
  struct Choice {
    Move move;
    Score score;
  };

  [[nodiscard]] bool is_error(std::size_t ply) const;
  [[nodiscard]] std::optional<Choice> known_best(std::size_t ply) const;
  [[nodiscard]] std::vector<Choice> ranked(std::size_t ply,
                                           std::span<const SearchResult> lines) const;

  const ScoredGame& scored_;
  const AnalysisSettings& settings_;
  GameNotes& notes_;
  std::vector<LineSearch> searches_;  // by ply
};

}  // namespace warpmate
