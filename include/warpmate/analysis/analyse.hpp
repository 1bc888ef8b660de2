// From the moves of games to notes on them.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "warpmate/analysis/notes.hpp"
#include "warpmate/backend/backend.hpp"

namespace warpmate {

class Tablebases;

/// The efforts' node budgets for a position. Each search gets more or less, as its verdict needs.
inline constexpr std::uint32_t kFastNodes = 2'400;
inline constexpr std::uint32_t kBulkNodes = 7'500;
inline constexpr std::uint32_t kStandardNodes = 60'000;
inline constexpr std::uint32_t kDeepNodes = 215'000;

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
};

/// A game's legal moves. A null move, out of check, passes the turn and is never judged.
struct MainLine {
  Position start;
  std::span<const Move> moves;
  /// Evals that are taken as given: none, or one for each position from the start on.
  std::span<const std::optional<Eval>> evals{};
  /// If set, the puzzles are that side's own errors.
  std::optional<Color> student{};
  /// Moves that get no verdict, such as those from a match's opening book: their places in `moves`,
  /// in rising order.
  std::span<const std::size_t> unjudged{};
  /// Where the given evals are from an earlier run: its marks, or none. One for each move, and
  /// empty where it left no note.
  std::span<const std::optional<Mark>> earlier_marks{};
};

/// The notes of each game depend on that game and the settings alone.
std::vector<GameNotes> analyse(std::span<const MainLine> games, const AnalysisSettings& settings,
                               Backend& backend, const std::stop_token& stop);

}  // namespace warpmate
