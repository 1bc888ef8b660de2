#pragma once

#include <string>

#include "game/checked_game.hpp"
#include "warpmate/analysis/notes.hpp"

namespace warpmate {

/// The movetext of an annotated game, with its result.
void write_annotated_moves(std::string& out, const CheckedGame& game, const GameNotes& notes);

}  // namespace warpmate
