// Which moves a puzzle accepts, and when its right and wrong moves are far enough apart.
#pragma once

#include <cstdint>
#include <span>

#include "engine/request.hpp"

namespace warpmate {

enum class PuzzleKind : std::uint8_t {
  OnlyWin,     // after an error, exactly one move wins
  BetterMove,  // a student looks for the move that they should have played
};

/// A position of a puzzle in which the solver is to move. Scores are the solver's, and `lines` are
/// the best few of that position, best first.
struct PuzzleTurn {
  PuzzleKind kind;
  Position position;
  /// What the game's analysis found, or in a later turn the search of the turn before.
  Score expected;
  bool is_first = true;
  bool is_in_tables = false;

  /// Whether an earlier turn has begun a mate, which must now be played out.
  [[nodiscard]] bool continues_mate() const { return !is_first && is_win(expected); }
  [[nodiscard]] int most_answers() const;

  /// From the lines of a brief search: how many a deep one must find, or 0 if too many are good.
  [[nodiscard]] int lines_needed(std::span<const SearchResult> lines) const;
  /// From the lines of a deep search: how many of them are answers, or 0 if the rest are not
  /// clearly wrong.
  [[nodiscard]] int answers_among(std::span<const SearchResult> lines) const;
  /// From a brief search of a wrong move that has `rank` among them, from 0: whether it needs a
  /// longer one. `best` is the deep search's score.
  [[nodiscard]] bool needs_recheck(Score score, int rank, Score best) const;
  /// Whether a search of one move alone bears out that it is an answer, or that it is none.
  [[nodiscard]] bool bears_out(bool is_answer, Score score, Score best) const;
  /// Whether this score of its best move shows that the turns before were misjudged.
  [[nodiscard]] bool overturns_solution(Score best) const;
};

/// Whether the game's scores before and after a student's error leave room for a puzzle.
bool may_have_better_move(Score before, Score after);
/// Likewise for an error of the solver's opponent. Both scores are the solver's.
bool may_have_only_win(Score before, Score after);

}  // namespace warpmate
