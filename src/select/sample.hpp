// A random share of the games, which depends on each game alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "game/checked_game.hpp"

namespace warpmate {

/// "0.01" or "1%". Throws std::invalid_argument unless it is above 0 and at most 1.
double read_fraction(std::string_view text);

/// A game's hash decides, so a smaller sample lies within a larger one with the same seed.
class Sample {
 public:
  Sample(double fraction, std::uint64_t seed) : fraction_(fraction), seed_(seed) {}

  /// Nothing if no tag is the game's own, such as its address or its time of day.
  [[nodiscard]] std::optional<bool> holds_by_tags(const pgn::Game& game) const;
  /// For any other game. Its main line counts too, or its text if it cannot be replayed.
  [[nodiscard]] bool holds_by_moves(const CheckedGame& game) const;

 private:
  [[nodiscard]] bool holds(std::uint64_t hash) const;

  double fraction_;
  std::uint64_t seed_;
};

}  // namespace warpmate
