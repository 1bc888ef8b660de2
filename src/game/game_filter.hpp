// What `check` asks of a selection, so that a game which is not wanted need not be replayed.
#pragma once

#include <cstdint>

#include "pgn/game.hpp"

namespace warpmate {

struct CheckedGame;

/// From the best to the worst.
enum class Fit : std::uint8_t {
  Passes,
  Unplayable,     // its moves would decide, and cannot be replayed
  TagUnreadable,  // a date, a number, an ECO code or a time control would decide, and is unknown
  Fails,
};

inline Fit passes_if(bool holds) { return holds ? Fit::Passes : Fit::Fails; }

class GameFilter {
 public:
  virtual ~GameFilter() = default;

  [[nodiscard]] virtual Fit fit_of_tags(const pgn::Game& game) const = 0;
  /// For a game whose tags pass, once it is replayed. One that cannot be passes no test of moves.
  [[nodiscard]] virtual Fit fit_of_moves(const CheckedGame& game) const = 0;
  /// Whether the games that fail are the wanted ones, so that every game must be replayed.
  [[nodiscard]] virtual bool is_inverted() const = 0;
  /// What such a filter makes of a game whose `fit` is that of the two tests above.
  [[nodiscard]] virtual Fit inverted_fit(const CheckedGame& game) const = 0;
};

}  // namespace warpmate
