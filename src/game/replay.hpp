#pragma once

#include "game/checked_game.hpp"

namespace warpmate {

/// Plays the main line and every variation from `game.start`. False when a move of the main line
/// cannot be played.
bool replay(CheckedGame& game, const ReadingOptions& options);

/// "31. Qxe1" or "31... Qxe1"
std::string label(const Position& position, std::string_view move);

}  // namespace warpmate
