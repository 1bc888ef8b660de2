// A line of a FEN or EPD file: a position, perhaps moves that are played from it, and operations.
#pragma once

#include "game/checked_game.hpp"
#include "game/test_position.hpp"

namespace warpmate {

/// For `check`. The position that the line stands for is `game.end`.
GameStatus check_position_line(CheckedGame& game, const ReadingOptions& options);

/// For a line whose status is Ok. Operands that cannot be played are left out.
TestPosition read_test(const CheckedGame& position);

/// A line on its own.
struct PositionLine {
  ParsedFen fen;      // with the position after the moves
  std::string error;  // in the FEN or in the moves
  /// Of the words that are no operation, and of operations that do not fit the position.
  std::vector<std::string> warnings;
};
PositionLine read_position_line(std::string_view text);

/// The line as it was given, without blanks at its ends.
std::string_view line_of(const CheckedGame& game);
/// The operand of its `id`, without quotes. Empty if it has none.
std::string_view read_id(const CheckedGame& position);

}  // namespace warpmate
