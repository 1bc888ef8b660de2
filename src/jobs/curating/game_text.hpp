#pragma once

#include <string_view>

namespace warpmate {

/// A game as `convert` writes it, or a part of a very long one.
struct GameText {
  std::string_view text;
  std::string_view group;  // its value of the tag by which games are split
  bool is_first_part;
};

}  // namespace warpmate
