// What a move that earns a "!" gives up, and what it achieves.
#pragma once

#include <string>

#include "error.hpp"

namespace warpmate {

/// The capture by which the opponent can take a piece that the move offers, for more than the move
/// takes; null if it offers none.
Move sacrifice_acceptance(const Position& position, Move move);

/// `accepted` is best play after the move and its acceptance, which is the lead-up. True unless the
/// player's next move simply takes as much back.
bool stays_behind(const Position& position, const Variation& accepted);

/// `score` is the player's at the start of `accepted`.
std::string explain_sacrifice(const Position& position, Move move, const Variation& accepted,
                              Score score);

/// `second_best` is the next best move taken as an error, so its better line is the only move's.
std::string explain_only_move(const Error& second_best);

}  // namespace warpmate
