// An error with its two lines of best play.
#pragma once

#include <optional>
#include <vector>

#include "variation.hpp"
#include "warpmate/engine/score.hpp"

namespace warpmate {

/// Scores up to this one are level.
inline constexpr Score kLevelScore = 50;
/// Scores from this one on should win.
inline constexpr Score kWinningScore = 200;

inline int moves_to_mate(Score score) { return (kMate - magnitude(score) + 1) / 2; }

/// Every score is for the player who errs.
struct Error {
  Variation punishment;  // its lead-up is the error
  Variation better;
  Score before, after;
  /// Whether the search behind each line found a mate. A given eval may know more than it.
  bool punishment_mates = false, better_mates = false;
  /// With the next best move in place of each line's first, if that has been searched for.
  std::optional<Score> after_other_reply{}, after_other_move{};
  std::optional<Square> last_capture{};  // where the opponent has just taken
  std::vector<Key> history{};            // the positions before the error's, oldest first
  bool is_in_opening = false;

  [[nodiscard]] const Position& position() const { return punishment.origin(); }
  [[nodiscard]] Move move() const { return punishment.lead_up(); }
  [[nodiscard]] const Variation& line(bool is_missed) const {
    return is_missed ? better : punishment;
  }
};

}  // namespace warpmate
