// The quick way through movetext that has only moves, their numbers, marks such as ?! and simple
// comments. A property test holds it to the Lexer.
#pragma once

#include <string_view>
#include <vector>

#include "base/processor.hpp"
#include "pgn/game.hpp"

namespace warpmate::pgn {

struct PlainWords {
  std::size_t bytes;
  std::size_t moves;
};

/// Appends the tokens at the front of `text`, as far as they are of those kinds, with no more than
/// `most_moves` moves. Returns how much that has passed.
PlainWords take_plain_words(std::string_view text, std::vector<Token>& tokens,
                            std::size_t most_moves, VectorLevel level = vector_level());

}  // namespace warpmate::pgn
