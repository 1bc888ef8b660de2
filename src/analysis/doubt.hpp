// Which positions of a game are worth more search.
#pragma once

#include "scored_game.hpp"

namespace warpmate {

/// In hundredths of a point of Win%. Both scores are for the same side.
int fall_between(Score before, Score after);
/// What the side to move at `ply` has lost by the `later` position.
int fall_between(const ScoredGame& scored, std::size_t ply, std::size_t later);

/// How often the budget of the first search should be doubled there.
int level_deserved(const ScoredGame& scored, std::size_t ply);

/// Whether the move from there is an error, or nearly one.
bool is_suspect(const ScoredGame& scored, std::size_t ply);

/// Whether a search of a position with a given eval has found a line that is worth about as much.
bool reaches_given_eval(const Ply& known, const SearchResult& found);

}  // namespace warpmate
