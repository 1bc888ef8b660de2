// Where one game ends and the next begins.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "pgn/lexer.hpp"

namespace warpmate::pgn {

struct Boundary {
  /// Nothing when that depends on text not yet seen.
  std::optional<std::size_t> end;
  /// Where the game could end if no more can be read, given that it has had its result.
  std::optional<std::size_t> after_result;
  /// False when there are only comments.
  bool has_content = false;
  /// Where the text stops: between games until a game has begun, and again after its result.
  Section section = Section::BetweenGames;
  bool is_in_comment = false;
};

/// For the game at the front of `text`, with the comments before it. Comments after its result
/// belong to it up to the first blank line, and all of them when no game follows.
Boundary find_boundary(std::string_view text, bool starts_line, bool is_all);

}  // namespace warpmate::pgn
