// Which positions of a game are worth more search.
#pragma once

#include "scored_game.hpp"

namespace warpmate {

/// How often the budget of the first search should be doubled there.
int level_deserved(const ScoredGame& scored, std::size_t ply);

/// Whether the move from there is an error, or nearly one.
bool is_suspect(const ScoredGame& scored, std::size_t ply);

}  // namespace warpmate
