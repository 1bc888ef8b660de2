// Nearly every move of a real game is the plain move of the one man that reaches its square, or
// castling, with the right marks. This plays such moves with hardly a branch, on a board without a
// key, and leaves all others alone. A property test holds it to `parse_san`.
#pragma once

#include <span>
#include <vector>

#include "pgn/game.hpp"
#include "warpmate/chess/position.hpp"

namespace warpmate {

struct PlainRun {
  std::size_t tokens = 0;  // up to and with the last move; with 0, the positions are not set
  Position position{};
  Position before_last_move{};
};

/// Of the game's text, which all its tokens point into.
struct PlainText {
  const char* end;
  bool has_small_pieces;  // so that a small b may be a bishop
};

/// Plays some of the first tokens, as far as they are such moves, comments and glyphs. It gives
/// each move's token its move, and appends that to `line` unless it is null.
PlainRun play_plain_moves(const Position& start, std::span<pgn::Token> tokens,
                          const PlainText& text, std::vector<Move>* line);

}  // namespace warpmate
