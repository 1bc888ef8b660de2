// How a game ended, by its last position, its tags and its result.
#pragma once

#include <array>
#include <string_view>

#include "game/checked_game.hpp"

namespace warpmate {

enum class Outcome : std::uint8_t {
  Checkmate,
  Stalemate,
  Repetition,
  FiftyMoves,
  InsufficientMaterial,
  Resignation,
  Agreement,
  Time,
  Other,  // forfeited, abandoned or adjudicated
  Unfinished,
};

/// These are part of the output format.
inline constexpr auto kOutcomeNames = std::to_array<std::string_view>(
    {"checkmate", "stalemate", "repetition", "fifty_moves", "insufficient_material", "resignation",
     "agreement", "time", "other", "unfinished"});

constexpr std::string_view name_of(Outcome outcome) {
  return kOutcomeNames[static_cast<std::size_t>(outcome)];
}

/// For a game whose status is Ok.
Outcome outcome_of(const CheckedGame& game);

}  // namespace warpmate
