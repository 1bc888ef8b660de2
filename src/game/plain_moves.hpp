// Nearly every move of a real game is the plain move of the one man that reaches its square, with
// the right marks. This plays such moves with hardly a branch, and leaves all others alone. A
// property test holds it to `parse_san`.
#pragma once

#include <span>

#include "pgn/game.hpp"
#include "warpmate/chess/position.hpp"

namespace warpmate {

struct PlainRun {
  Position position;
  Position before_last_move;  // if there is one
  std::size_t count;
};

/// Of the game's text, which all its tokens point into.
struct PlainText {
  const char* end;
  bool has_small_pieces;  // so that a small b may be a bishop
};

/// Plays some of the first tokens, as far as they are such moves. It gives each its move, and
/// stores the key before it in `keys`.
PlainRun play_plain_moves(const Position& start, std::span<pgn::Token> tokens,
                          const PlainText& text, Key* keys);

}  // namespace warpmate
