// The quick way through movetext that has only moves and their numbers. A property test holds it to
// the Lexer.
#pragma once

#include <string_view>
#include <vector>

#include "pgn/game.hpp"

namespace warpmate::pgn {

/// Appends the moves at the front of `text` that end with a square, perhaps a check, and a blank,
/// until there are `most_tokens`. Returns how many bytes that has passed.
std::size_t take_plain_words(std::string_view text, std::vector<Token>& tokens,
                             std::size_t most_tokens);

}  // namespace warpmate::pgn
