// What the analysis of a game has to say about it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "warpmate/chess/types.hpp"
#include "warpmate/engine/score.hpp"

namespace warpmate {

/// An evaluation as it is printed: from White's side, in centipawns or in moves to mate.
struct Eval {
  enum class Unit : std::uint8_t { Centipawns, MovesToMate };

  Unit unit = Unit::Centipawns;
  int value = 0;  // for a mate, negative when Black mates, and 0 when it is on the board

  static Eval from_score(Score score, Color side_to_move);
  [[nodiscard]] bool is_mate() const { return unit == Unit::MovesToMate; }
  bool operator==(const Eval&) const = default;
};

enum class Judgement : std::uint8_t { None, Inaccuracy, Mistake, Blunder };

struct MoveNote {
  /// Of the position after the move. A mating move has none.
  std::optional<Eval> eval;
  Judgement judgement = Judgement::None;
  /// From the position before the move; empty unless the move is an error.
  std::vector<Move> better_line;
  bool eval_was_given = false;

  bool operator==(const MoveNote&) const = default;
};

struct GameNotes {
  /// Of the first position, unless it is already mate.
  std::optional<Eval> start_eval;
  std::vector<MoveNote> moves;  // one for each move of the main line
  std::uint64_t nodes = 0;
  bool start_eval_was_given = false;

  bool operator==(const GameNotes&) const = default;
};

}  // namespace warpmate
