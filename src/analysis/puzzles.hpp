// Finds the positions of a game in which, after an error, exactly one move wins.
#pragma once

#include <span>
#include <vector>

#include "scored_game.hpp"

namespace warpmate {

/// It works in rounds, as the Planner does: two for each move of a solution.
class PuzzleFinder {
 public:
  PuzzleFinder(const ScoredGame& scored, std::uint32_t nodes);

  void ask(Batch& batch);
  void receive(std::span<const SearchResult> results);
  void add_to(GameNotes& notes) const;

 private:
  enum class Step : std::uint8_t { FindBest, FindSecond, Done };

  struct Candidate {
    std::size_t ply;
    std::vector<Move> moves;  // the error, and each proven move with its reply
    Step step = Step::FindBest;
    SearchResult first{};  // of the puzzle's own position
    SearchResult best{};
    std::size_t job = 0;
  };

  static void advance(Candidate& candidate, const SearchResult& result);

  const ScoredGame& scored_;
  std::uint32_t nodes_;
  std::vector<Candidate> candidates_;
  std::uint64_t nodes_spent_ = 0;
};

}  // namespace warpmate
