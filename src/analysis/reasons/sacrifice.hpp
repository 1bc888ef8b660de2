// Tells a sacrifice from a trade, and from an offer that is taken straight back.
#pragma once

#include <vector>

#include "material.hpp"

namespace warpmate {

/// The captures by which the opponent can take the dearest piece that the move offers, for more
/// than the move takes; none if it offers no piece.
std::vector<Move> acceptances_of(const Position& position, Move move);

/// `line` is the offer, its acceptance and best play after that. The result is what the player has
/// given once the captures that follow at once are over. It has no pawns if that is nothing, only
/// pawns, or a trade such as the queen for two rooks.
MaterialGain material_given(const Variation& line);

}  // namespace warpmate
