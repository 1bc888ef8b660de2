// The lines that `validate` and `eval` print, for people and as JSON. None has its line end.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/checked_game.hpp"
#include "warpmate/analysis/notes.hpp"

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
  /// With `--test`: the position's `id`, and whether it is solved if it asks for anything.
  std::optional<std::string> test_id{};
  std::optional<bool> is_solved{};
  /// With `--lines`: best first, so the first is the one above.
  std::optional<std::vector<ScoredLine>> lines{};
};

/// "1.75", "0.3", "0.0" or "#-3".
std::string eval_text(Eval eval);

/// "games.pgn:412:17: error: game 9 (White - Black): 31. Qxe1 is illegal: no queen reaches e1"
std::string diagnostic_line(const CheckedGame& game, const pgn::Diagnostic& diagnostic);
std::string validation_json(const CheckedGame& game);

/// For a position whose status is Ok. With several `lines`, there is a row for each.
std::string evaluation_line(const CheckedGame& position, const Evaluation& evaluation);
/// An invalid position has a row too, with its error.
std::string evaluation_json(const CheckedGame& position, const Evaluation& evaluation);

}  // namespace warpmate
