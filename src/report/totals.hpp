// What a job has done, for its closing summary.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "pgn/diagnostics.hpp"
#include "warpmate/analysis/notes.hpp"
#include "warpmate/game/result.hpp"

namespace warpmate {

/// Of the player whom --student names.
struct StudentTotals {
  std::uint64_t games = 0, wins = 0, draws = 0, losses = 0;
  std::uint64_t rated_games = 0;                               // with evals
  std::uint64_t accuracy = 0;                                  // of each of those, in thousandths
  std::uint64_t inaccuracies = 0, mistakes = 0, blunders = 0;  // that are marked

  [[nodiscard]] std::optional<double> mean_accuracy() const {
    if (rated_games == 0) return std::nullopt;
    return static_cast<double>(accuracy) / 1000 / static_cast<double>(rated_games);
  }
};

struct Totals {
  std::uint64_t games = 0;           // lines of FEN or EPD too; only those selected
  std::uint64_t position_lines = 0;  // those among the games
  std::uint64_t invalid = 0;
  std::uint64_t skipped = 0;
  std::uint64_t unselected = 0;
  std::uint64_t unselected_unreadable = 0;  // those that a filter could not read a tag of
  std::uint64_t unselected_unplayable = 0;  // those that a filter could not replay
  std::uint64_t repeats = 0;
  std::uint64_t warnings = 0;
  std::uint64_t plies = 0;  // of the valid games
  std::uint64_t positions = 0;
  std::uint64_t kept_evals = 0;  // the positions that needed no search for their eval
  std::uint64_t nodes = 0;
  std::uint64_t rated_games = 0;  // in the tables, with evals
  std::uint64_t puzzles = 0;
  std::uint64_t solved = 0, unsolved = 0;  // of a test suite's positions
  std::uint64_t split_files = 0;
  std::uint64_t tree_moves = 0;
  std::uint64_t marked_by_others = 0;  // games that were annotated
  StudentTotals student{};
  std::array<std::uint64_t, 4> judgements{};  // by Judgement
  std::array<std::uint64_t, pgn::kCodeCount> codes{};
  std::array<std::uint64_t, kOutcomeNames.size()> outcomes{};

  [[nodiscard]] std::uint64_t valid() const { return games - invalid - skipped; }
  [[nodiscard]] bool has_diagnostics() const {
    return invalid + warnings + unselected_unplayable > 0;
  }
};

}  // namespace warpmate
