// What a game's Variant tag says of its rules.
#pragma once

#include <optional>

#include "pgn/game.hpp"
#include "warpmate/notation/fen.hpp"

namespace warpmate {

/// Nothing for a variant that is neither standard chess nor Chess960. One that only names another
/// start position is standard chess, if the game has a FEN tag.
std::optional<CastlingRules> rules_of(const pgn::Game& game);

}  // namespace warpmate
