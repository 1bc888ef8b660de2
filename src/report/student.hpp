// The player whom --student names.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "game/facts/player_names.hpp"
#include "pgn/game.hpp"
#include "report/totals.hpp"
#include "warpmate/report/game_record.hpp"

namespace warpmate {

class Student {
 public:
  /// Throws std::invalid_argument for a name without a word in it.
  explicit Student(std::string_view name);

  /// Whether a player of the game has the student's words and no others.
  [[nodiscard]] bool is_named_exactly(const pgn::Game& game) const;
  /// For an input that has such a game. Longer names are then other people's.
  void leave_out_longer_names() { is_exact_ = true; }

  /// The side whose name has all of the student's words, in any order. If both have, the one with
  /// fewer other words.
  [[nodiscard]] std::optional<Color> color_in(const pgn::Game& game) const;
  /// The same for all the ways to type one name.
  [[nodiscard]] std::string key() const { return name_.key(); }

 private:
  NameQuery name_;
  bool is_exact_ = false;
};

/// Of one game, which must have a student.
StudentTotals student_totals_of(const GameRecord& game);

}  // namespace warpmate
