#pragma once

#include <cstdint>

#include "warpmate/chess/types.hpp"
#include "warpmate/engine/score.hpp"

namespace warpmate {

/// An evaluation as it is printed: from White's side, in centipawns or in moves to mate.
struct Eval {
  enum class Unit : std::uint8_t { Centipawns, MovesToMate };

  Unit unit = Unit::Centipawns;
  int value = 0;  // for a mate, negative when Black mates, and 0 when it is on the board

  static Eval from_score(Score score, Color side_to_move) {
    const int sign = side_to_move == Color::White ? 1 : -1;
    if (!warpmate::is_mate(score)) return {Unit::Centipawns, sign * score};
    const int moves = (kMate - magnitude(score) + 1) / 2;
    return {Unit::MovesToMate, sign * (score > 0 ? moves : -moves)};
  }
  [[nodiscard]] bool is_mate() const { return unit == Unit::MovesToMate; }
  bool operator==(const Eval&) const = default;
};

}  // namespace warpmate
