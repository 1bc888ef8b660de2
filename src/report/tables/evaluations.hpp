// What `eval` writes of a position: a line for people, JSON, or a row of a table.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/checked_game.hpp"
#include "report/tables/table.hpp"
#include "warpmate/engine/eval.hpp"

namespace warpmate {

struct ScoredLine {
  Eval eval;
  std::vector<Move> moves;
};

/// What is known of one position. A static score has no line, depth or nodes.
struct Evaluation {
  Eval eval;
  std::vector<Move> line;
  int depth = 0;
  std::uint64_t nodes = 0;
  bool is_test = false;
  std::optional<bool> is_solved{};  // for a test that asks for anything
  /// With `--lines`: best first, so the first is the one above.
  std::optional<std::vector<ScoredLine>> lines{};
};

/// For a position whose status is Ok. With several `lines`, there is a row for each. Neither of
/// these two has its last line end.
std::string evaluation_line(const CheckedGame& position, const Evaluation& evaluation);
/// An invalid position has a row too, with its error.
std::string evaluation_json(const CheckedGame& position, const Evaluation& evaluation);

struct EvaluationRow {
  const CheckedGame& position;
  const Evaluation& evaluation;
};
Table<EvaluationRow> make_evaluation_table();

/// One of a position's `lines`.
struct LineRow {
  const CheckedGame& position;
  const ScoredLine& line;
};
Table<LineRow> make_line_table();

}  // namespace warpmate
