// What a game's tags say of names, ratings and dates.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/facts/dates.hpp"
#include "game/facts/player_names.hpp"
#include "pgn/game.hpp"
#include "warpmate/chess/types.hpp"

namespace warpmate {

PlayerName player_of(const pgn::Game& game, Color color);
std::optional<int> rating_of(const pgn::Game& game, Color color);
/// Also "2,150" and "2.150". Nothing for 0.
std::optional<int> read_rating(std::string_view text);

/// As it is written. Empty if the tag is missing or holds a placeholder, such as "?" or "-".
std::string_view known_value(const pgn::Game& game, std::string_view name);

/// As UTF-8. Empty if it is missing, or is only question marks.
std::string known_tag(const pgn::Game& game, std::string_view name);

/// By which games are split and sorted. `Year` comes from the date where there is no such tag.
/// Empty if it is missing, or is only question marks.
std::string tag_or_year(const pgn::Game& game, std::string_view name);

}  // namespace warpmate
