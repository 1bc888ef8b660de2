// From the moves of games to notes on them.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "backend/backend.hpp"
#include "warpmate/analysis/efforts.hpp"
#include "warpmate/analysis/main_line.hpp"
#include "warpmate/analysis/notes.hpp"

namespace warpmate {

class Tablebases;

/// More lines than any position has moves.
inline constexpr int kAllLines = 1000;

struct AnalysisSettings {
  std::uint32_t nodes = kStandardNodes;  // from 1 to kMaxNodes
  /// Whether that is only the mean, with more where a verdict is in doubt. It is tuned to our own
  /// search, so another engine gets the same budget everywhere.
  bool adapts = true;
  /// If set, this back end looks again at each move that is or may be an error.
  Backend* verifier = nullptr;
  std::uint32_t verifier_nodes = kStandardNodes;
  bool finds_puzzles = false;
  /// Whether the built-in opening book gives evals, and says which moves are theory.
  bool uses_book = true;
  /// If set, a position in these gets its true result.
  const Tablebases* tablebases = nullptr;
  /// How many of the best moves of each position become `MoveFacts::candidates`.
  int lines = 0;
  /// Whether a move that seems to be an error is searched again, until that is beyond doubt.
  bool confirms_marks = true;
  /// Whether an error between given evals gets its lines from short searches, where those will do.
  bool trusts_short_lines = false;
};

/// The notes of each game depend on that game and the settings alone.
std::vector<GameNotes> analyse(std::span<const MainLine> games, const AnalysisSettings& settings,
                               Backend& backend, const std::stop_token& stop);

}  // namespace warpmate
