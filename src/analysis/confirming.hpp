// Chooses the deeper searches that confirm a game's errors, or show that they are none.
#pragma once

#include <cstdint>
#include <vector>

#include "scored_game.hpp"

namespace warpmate {

/// For each position, the level of its next search, or 0 for none. Together they cost about
/// `screens` searches of level 0 at most, unless even the least confirming needs more. So the few
/// errors of a master game are searched far more deeply than the many of a beginner's.
std::vector<int> confirming_levels(const ScoredGame& scored, std::int64_t screens);

/// The part of the move's judgement that all of its deeper searches bear out.
Judgement confirmed_judgement(const ScoredGame& scored, std::size_t ply);

}  // namespace warpmate
