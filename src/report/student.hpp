// The player whom --student names.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pgn/game.hpp"
#include "report/totals.hpp"
#include "warpmate/report/game_record.hpp"

namespace warpmate {

class Student {
 public:
  /// Throws std::invalid_argument for a name without a word in it.
  explicit Student(std::string_view name);

  /// The side whose name has all of the student's words, in any order. If both have, the one with
  /// fewer other words.
  [[nodiscard]] std::optional<Color> color_in(const pgn::Game& game) const;
  /// The same for all the ways to type one name.
  [[nodiscard]] std::string key() const;

 private:
  std::vector<std::string> words_;  // sorted
};

/// Of one game, which must have a student.
StudentTotals student_totals_of(const GameRecord& game);

}  // namespace warpmate
