// What the analysis is told of a game.
#pragma once

#include <optional>
#include <span>

#include "warpmate/analysis/notes.hpp"
#include "warpmate/chess/position.hpp"

namespace warpmate {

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

}  // namespace warpmate
