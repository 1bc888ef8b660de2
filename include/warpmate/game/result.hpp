// Who won a game, and how it ended.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace warpmate {
namespace pgn {

enum class Result : std::uint8_t { Unknown, WhiteWins, BlackWins, Draw };

/// "*", "1-0", "0-1" or "1/2-1/2".
std::string_view name_of(Result result);

}  // namespace pgn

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

}  // namespace warpmate
