// Single searches, for questions about a game whose evals are settled.
#pragma once

#include <vector>

#include "scored_game.hpp"

namespace warpmate {

/// A search of a position on or off the game's line.
struct SingleSearch {
  std::size_t ply;           // where it leaves the game
  std::vector<Move> detour;  // the moves from there
  RootMoves root_moves;
  Move root_move;
  std::uint32_t nodes;
};

/// Adds it as a unit of its own, so that it knows nothing of the game's sequel. Returns its
/// request.
std::size_t add_single_search(Batch& batch, const ScoredGame& scored, const SingleSearch& search);

}  // namespace warpmate
