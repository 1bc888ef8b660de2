// What a game's tags say of ratings, dates and clocks.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/dates.hpp"
#include "pgn/game.hpp"
#include "warpmate/chess/types.hpp"

namespace warpmate {

std::optional<int> rating_of(const pgn::Game& game, Color color);

struct TimeControl {
  int seconds;
  int increment;
};
/// Of its first period.
std::optional<TimeControl> time_control_of(const pgn::Game& game);

inline constexpr auto kSpeeds =
    std::to_array<std::string_view>({"bullet", "blitz", "rapid", "classical", "correspondence"});
/// By Lichess's rule, on the time for 40 moves. Empty where it is unknown.
std::string_view speed_of(const pgn::Game& game);

}  // namespace warpmate
