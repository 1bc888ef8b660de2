// Nearly every game of a large file is laid out as the standard asks: a tag on each line, the
// moves, one of the four results and an empty line. This finds the tags and the end of such a game
// without looking at single words. A property test holds it to `find_boundary` and to the parser.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/processor.hpp"
#include "pgn/game.hpp"

namespace warpmate::pgn {

struct PlainGame {
  std::string_view text;
  std::string_view movetext;  // without the result
  Game header;                // only its tags are set
};

enum class Layout : std::uint8_t { Plain, Other, OutOfView };

/// For the game at the front of `text`. `game` is valid only if it is plain.
Layout scan_plain_game(std::string_view text, PlainGame& game, VectorLevel level = vector_level());

/// Reads the first tags of `text`, as far as they are laid out so, into `game.header`. Returns how
/// many bytes that has passed.
std::size_t scan_plain_tags(std::string_view text, PlainGame& game);

}  // namespace warpmate::pgn
