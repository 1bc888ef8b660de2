#pragma once

#include <cstdint>
#include <string_view>

#include "warpmate/chess/keys.hpp"

namespace warpmate {

/// Of what `before` is of, followed by `text`. Samples and stored settings depend on it, so unlike
/// std::hash it is the same in every release and on every machine.
inline std::uint64_t hash_text(std::string_view text, std::uint64_t before = 0) {
  std::uint64_t hash = scramble(before + text.size() + 1);
  std::uint64_t word = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    word = word << 8 | static_cast<unsigned char>(text[at]);
    if (at % sizeof word == sizeof word - 1) hash = scramble(hash ^ word);
  }
  return scramble(hash + word);
}

}  // namespace warpmate
