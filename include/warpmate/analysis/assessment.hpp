// What a game's evals say of its players, by Lichess's formulas. It needs no search.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "warpmate/analysis/judgement.hpp"
#include "warpmate/analysis/main_line.hpp"

namespace warpmate {

enum class Phase : std::uint8_t { Opening, Middlegame, Endgame };
inline constexpr auto kPhaseNames =
    std::to_array<std::string_view>({"opening", "middlegame", "endgame"});

struct AssessedMove {
  Position before;
  Phase phase;
  std::optional<Eval> eval;      // after it
  std::optional<MoveCost> cost;  // none for a mating, null or unjudged move, or without evals
};

/// Sums in whole numbers, so that they do not depend on the order of the games.
struct Performance {
  std::int64_t moves = 0;  // those with a cost
  std::int64_t centipawns = 0;
  std::int64_t inaccuracies = 0, mistakes = 0, blunders = 0;
  std::int64_t games = 0;     // those with such a move
  std::int64_t accuracy = 0;  // of each game, in thousandths

  Performance& operator+=(const Performance& other);
  [[nodiscard]] std::optional<double> mean_accuracy() const;
  [[nodiscard]] std::optional<double> acpl() const;
};

/// In the whole game, and then in each phase.
using Performances = std::array<Performance, 1 + kPhaseNames.size()>;

struct GameAssessment {
  std::vector<AssessedMove> moves;
  /// The number of plies played when each begins.
  std::optional<int> middlegame_ply, endgame_ply;
  /// From 1: the costliest error that changed who, if anyone, stood to win.
  std::optional<int> turning_ply;
  std::array<Performances, 2> players;  // by Color
};

GameAssessment assess(const MainLine& game);

}  // namespace warpmate
