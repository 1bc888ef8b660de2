// Changes to the tags of a game that has been checked.
#pragma once

#include <string_view>

#include "game/checked_game.hpp"

namespace warpmate {

/// The game keeps a copy of the value, which has no escapes yet. The name must outlive the game.
/// Returns whether the tag had another value, apart from question marks.
bool set_tag(CheckedGame& game, std::string_view name, std::string_view value);
/// Returns whether the tag had a value, apart from question marks.
bool drop_tag(CheckedGame& game, std::string_view name);

}  // namespace warpmate
