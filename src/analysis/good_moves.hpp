// Finds the moves that deserve a "!": hard only moves, and sound sacrifices.
#pragma once

#include <span>
#include <vector>

#include "scored_game.hpp"

namespace warpmate {

/// It works in rounds, as the Planner does. Each is dearer than the last, and has fewer moves left.
class GoodMoveFinder {
 public:
  GoodMoveFinder(const ScoredGame& scored, std::uint32_t nodes);

  void ask(Batch& batch);
  /// At most so many nodes are searched one after another in the rounds after that one.
  [[nodiscard]] std::uint64_t nodes_after() const {
    return round_ < Round::Confirm ? confirming_nodes() : 0;
  }
  void receive(std::span<const SearchResult> results);
  void add_to(GameNotes& notes) const;

 private:
  enum class Round : std::uint8_t { Shallow, Screen, Confirm, Done };

  struct Candidate {
    std::size_t ply;
    bool is_sacrifice;
    std::size_t job = 0;
  };

  [[nodiscard]] std::uint32_t confirming_nodes() const { return lesser(2 * nodes_, +kMaxNodes); }
  [[nodiscard]] bool passes(const Candidate& candidate, const SearchResult& result) const;

  const ScoredGame& scored_;
  std::uint32_t nodes_;
  Round round_ = Round::Shallow;
  std::vector<Candidate> candidates_;
  std::uint64_t nodes_spent_ = 0;
};

}  // namespace warpmate
