// Finds the moves that deserve a "!": hard only moves, and sound sacrifices.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "reasons/variation.hpp"
#include "scored_game.hpp"

namespace warpmate {

/// It works in rounds, as the EvalPlanner does. Each is dearer than the last, and has fewer moves
/// left.
class GoodMoveFinder {
 public:
  /// It passes over the moves that have a mark already.
  GoodMoveFinder(const ScoredGame& scored, std::span<const Mark> marks, std::uint32_t nodes);

  void ask(Batch& batch);
  /// At most so many nodes are searched one after another in the rounds after that one.
  [[nodiscard]] std::uint64_t nodes_after() const {
    return round_ < Round::Confirm ? confirming_nodes() : 0;
  }
  void receive(std::span<const SearchResult> results);
  void add_to(GameNotes& notes) const;

 private:
  /// The first asks if a glance finds the move, and what follows if a sacrifice is accepted. The
  /// others search for the best other move.
  enum class Round : std::uint8_t { First, Screen, Confirm, Done };

  struct Acceptance {
    Move move;
    std::size_t request = 0;
    SearchResult sequel{};
  };

  struct Candidate {
    std::size_t ply;
    bool may_be_only_move;
    /// After the first round, only the one that shows the sacrifice best is left.
    std::vector<Acceptance> acceptances{};
    std::size_t request = 0;
    SearchResult second_best{};
  };

  [[nodiscard]] std::uint32_t confirming_nodes() const { return lesser(2 * nodes_, +kMaxNodes); }
  [[nodiscard]] Variation line_of(std::size_t ply, const Acceptance& acceptance) const;
  void take_first_look(Candidate& candidate, std::span<const SearchResult> results);
  [[nodiscard]] bool is_brilliant(const Candidate& candidate) const;
  [[nodiscard]] bool is_only_move(const Candidate& candidate) const;
  [[nodiscard]] std::string words_for(const Candidate& candidate) const;

  const ScoredGame& scored_;
  std::uint32_t nodes_;
  Round round_ = Round::First;
  std::vector<Candidate> candidates_;
  std::uint64_t nodes_spent_ = 0;
};

}  // namespace warpmate
