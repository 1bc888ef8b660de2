// Why a move cannot be played, in words. The rules core decides what is legal; these only explain.
#pragma once

#include <string>

#include "warpmate/notation/san.hpp"

namespace warpmate {

/// "the rook on a1"
std::string man_on(const Position& position, Square square);

/// For an illegal move. Castling may be the king's own move, or the king taking its rook.
std::string why_illegal(const Position& position, Square from, Square to, bool promotes);

/// As `describe`, with the men at fault: "the knight on c3 is pinned by the bishop on b4".
std::string explain(SanError error, const San& san, const Position& position);

}  // namespace warpmate
