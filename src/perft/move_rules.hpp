// The rule behind a move, in words for the author of a move generator. The rules core decides what
// is legal; these only explain.
#pragma once

#include <string>
#include <string_view>

#include "warpmate/chess/position.hpp"

namespace warpmate {

/// `text` is an illegal move in UCI, with two valid squares.
std::string why_illegal(const Position& position, std::string_view text);
/// What is easily overlooked about a legal move.
std::string why_legal(const Position& position, Move move);
/// What making a legal move must change.
std::string effects_of(const Position& position, Move move);

}  // namespace warpmate
