#pragma once

#include "report/pgn/annotated_pgn.hpp"

namespace warpmate {

/// The part of `add_notes` that changes the game's tokens.
AddedNotes add_move_notes(CheckedGame& game, const GameNotes& notes, bool wants_remarks);

}  // namespace warpmate
