// How a game ended, by its last position, its tags and its result.
#pragma once

#include "game/checked_game.hpp"

namespace warpmate {

/// For a game whose status is Ok.
Outcome outcome_of(const CheckedGame& game);

}  // namespace warpmate
