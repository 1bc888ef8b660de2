#pragma once

#include "game/checked_game.hpp"

namespace warpmate {

/// Plays the main line and every variation from `game.start`. False when a move of the main line
/// cannot be played.
bool replay(CheckedGame& game);

}  // namespace warpmate
