// From the moves of games to notes on them.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "warpmate/analysis/notes.hpp"
#include "warpmate/backend/backend.hpp"

namespace warpmate {

/// Node budgets for each position.
inline constexpr std::uint32_t kFastNodes = 2'000;
inline constexpr std::uint32_t kStandardNodes = 10'000;
inline constexpr std::uint32_t kDeepNodes = 50'000;

struct AnalysisSettings {
  std::uint32_t nodes = kStandardNodes;  // from 1 to kMaxNodes
};

/// A game's legal moves. A null move, out of check, passes the turn and is never judged.
struct MainLine {
  Position start;
  std::span<const Move> moves;
};

/// The notes of each game depend on that game and the settings alone.
std::vector<GameNotes> analyse(std::span<const MainLine> games, const AnalysisSettings& settings,
                               Backend& backend, const std::stop_token& stop);

}  // namespace warpmate
