// The sentences on a move that earns "!" or "!!".
#pragma once

#include <string>

#include "error.hpp"

namespace warpmate {

/// `line` is the offer, its acceptance and best play after that. `score` is the player's after the
/// acceptance.
std::string praise_sacrifice(const Variation& line, Score score);

/// `second_best` is the next best move taken as an error, so its better line is the only move's.
std::string praise_only_move(const Error& second_best);

}  // namespace warpmate
