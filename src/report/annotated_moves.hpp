#pragma once

#include "game/checked_game.hpp"
#include "warpmate/analysis/notes.hpp"

namespace warpmate {

/// The part of `add_notes` that changes the game's tokens.
void add_move_notes(CheckedGame& game, const GameNotes& notes);

}  // namespace warpmate
