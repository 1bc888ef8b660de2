// Whether a game meets the criteria.
#pragma once

#include <functional>
#include <vector>

#include "pgn/plain_game.hpp"
#include "select/criteria.hpp"
#include "select/tag_tests.hpp"

namespace warpmate {

class Selection final : public GameFilter {
 public:
  /// Throws std::invalid_argument, naming the option, for a criterion that cannot be read.
  /// The aliases, if there are any, must outlive it.
  explicit Selection(const Criteria& criteria, const Aliases* aliases = nullptr);

  [[nodiscard]] Fit fit_of_tags(const pgn::Game& game) const override;
  [[nodiscard]] Fit fit_of_moves(const CheckedGame& game) const override;
  [[nodiscard]] bool is_inverted() const override { return is_inverted_; }
  [[nodiscard]] Fit inverted_fit(const CheckedGame& game) const override;
  /// What is known before parsing. A game that passes may yet fail the other two.
  [[nodiscard]] Fit fit_of_text(const pgn::PlainGame& game) const;

 private:
  using GameTest = std::function<bool(const CheckedGame&)>;

  void add_sample(const Criteria& criteria);
  void add_tests_of_moves(const Criteria& criteria);

  TagTests tag_tests_;
  GameTest is_in_sample_;
  std::vector<GameTest> move_tests_;  // for games that have been replayed
  bool needs_evals_;
  bool needs_valid_;
  bool has_rejects_;
  bool is_inverted_;
};

}  // namespace warpmate
