// The times that a game's [%clk] and [%emt] commands give, or an engine match's comments.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "game/checked_game.hpp"
#include "game/facts/time_control.hpp"
#include "warpmate/game/move_times.hpp"

namespace warpmate {

struct FirstClock {
  double seconds;     // with two fields as minutes and seconds
  std::size_t plies;  // played before it
};

/// For a game that has been parsed, with or without errors.
std::optional<FirstClock> first_clock(const pgn::Game& game);

/// For each move of a game whose status is Ok. The time control is the game's, from
/// `time_control_of`. It gives the first clock and the increment, and says what "1:30" means.
std::vector<MoveTimes> read_times(const CheckedGame& game,
                                  const std::optional<TimeControl>& control);

}  // namespace warpmate
