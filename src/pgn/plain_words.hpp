// The quick way through movetext that has only moves, their numbers and simple comments. A property
// test holds it to the Lexer.
#pragma once

#include <string_view>
#include <vector>

#include "pgn/game.hpp"

namespace warpmate::pgn {

struct PlainWords {
  std::size_t bytes;
  std::size_t moves;
};

/// Appends the moves at the front of `text` that end with a square, perhaps a check, and a blank,
/// up to `most_moves`, and the comments among them. Returns how much that has passed.
PlainWords take_plain_words(std::string_view text, std::vector<Token>& tokens,
                            std::size_t most_moves);

}  // namespace warpmate::pgn
