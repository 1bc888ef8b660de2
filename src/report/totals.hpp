// What a job has done, for its closing summary.
#pragma once

#include <array>
#include <cstdint>

#include "pgn/diagnostics.hpp"
#include "warpmate/analysis/notes.hpp"
#include "warpmate/game/result.hpp"

namespace warpmate {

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
  std::uint64_t nodes = 0;
  std::uint64_t rated_games = 0;  // in the tables, with evals
  std::uint64_t puzzles = 0;
  std::uint64_t solved = 0, unsolved = 0;  // of a test suite's positions
  std::uint64_t split_files = 0;
  std::uint64_t book_moves = 0;
  std::array<std::uint64_t, 4> judgements{};  // by Judgement
  std::array<std::uint64_t, pgn::kCodeCount> codes{};
  std::array<std::uint64_t, kOutcomeNames.size()> outcomes{};

  [[nodiscard]] std::uint64_t valid() const { return games - invalid - skipped; }
  [[nodiscard]] bool has_diagnostics() const { return invalid + warnings > 0; }
};

}  // namespace warpmate
