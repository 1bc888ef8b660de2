// The times that a game's [%clk] commands give.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "pgn/game.hpp"

namespace warpmate {

struct FirstClock {
  double seconds;     // with two fields as minutes and seconds
  std::size_t plies;  // played before it
};

/// For a game that has been parsed, with or without errors.
std::optional<FirstClock> first_clock(const pgn::Game& game);

/// The mover's seconds after each of the `plies` moves of a valid game. `allotted` is the most that
/// the time control lets a clock show at first, and says whether "1:30" is hours and minutes.
std::vector<std::optional<double>> read_clocks(const pgn::Game& game, std::size_t plies,
                                               std::optional<double> allotted);

}  // namespace warpmate
