// Makes a puzzle of each of one player's serious errors: which moves would have been good?
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "scored_game.hpp"

namespace warpmate {

/// It works in rounds, as the Planner does. The first looks briefly at every legal move, and each
/// later one closely at those that may be among the best.
class StudentPuzzleFinder {
 public:
  StudentPuzzleFinder(const ScoredGame& scored, Color student, std::uint32_t nodes);

  void ask(Batch& batch);
  void receive(std::span<const SearchResult> results);
  /// The notes must have their marks.
  void add_to(GameNotes& notes) const;

 private:
  enum class Look : std::uint8_t { None, Brief, Close };

  struct Option {
    Move move;
    Look look = Look::None;
    Score score = 0;
    std::optional<std::size_t> job{};  // in this round
  };
  struct Error {
    std::size_t ply;
    std::vector<Option> options;
  };

  const ScoredGame& scored_;
  std::uint32_t nodes_;
  std::vector<Error> errors_;
  std::uint64_t nodes_spent_ = 0;
};

}  // namespace warpmate
