// Hands what a game's earlier searches found on to its later ones, which have new hash tables.
#pragma once

#include <vector>

#include "scored_game.hpp"

namespace warpmate {

/// For a unit that searches positions from ply `first` to ply `last`.
std::vector<Hint> hints_for(const ScoredGame& scored, std::size_t first, std::size_t last);

}  // namespace warpmate
