// The last stage of a game's analysis: which moves are marked, and with what words.
#pragma once

#include <optional>
#include <vector>

#include "good_moves.hpp"
#include "reason_finder.hpp"

namespace warpmate {

/// It works in rounds, as the EvalPlanner does, once the game's evals stand.
class Marker {
 public:
  Marker(const ScoredGame& scored, const AnalysisSettings& settings);

  void ask(Batch& batch);
  /// About how many nodes the rounds after that one will search one after another.
  [[nodiscard]] std::uint64_t nodes_after() const {
    return good_moves_ ? good_moves_->nodes_after() : 0;
  }
  void receive(std::span<const SearchResult> results);
  void add_to(GameNotes& notes) const;

 private:
  const ScoredGame& scored_;
  std::vector<Mark> marks_;  // those that follow from the evals and the book
  ReasonFinder reasons_;
  std::optional<GoodMoveFinder> good_moves_;
};

}  // namespace warpmate
