// What a game's tags say of ratings, dates and clocks.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pgn/game.hpp"
#include "warpmate/chess/types.hpp"

namespace warpmate {

std::optional<int> rating_of(const pgn::Game& game, Color color);

/// The days that a date may stand for, as numbers of the form YYYYMMDD.
struct Date {
  int first;
  int last;
};
std::optional<Date> read_date(std::string_view text);
/// By `Date`, or else by `UTCDate`.
std::optional<Date> date_of(const pgn::Game& game);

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

/// In lower case, and parted by blanks, commas and full stops.
std::vector<std::string> words_of_name(std::string_view name);

}  // namespace warpmate
