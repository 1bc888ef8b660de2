// Why a move is an error, from the board, the refutation and the better line.
#pragma once

#include "scored_game.hpp"

namespace warpmate {

/// Sets the motif and the reason of the note on the error at `ply`.
void explain_error(const ScoredGame& scored, std::size_t ply, MoveNote& note);

}  // namespace warpmate
