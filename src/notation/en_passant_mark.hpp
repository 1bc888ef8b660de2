#pragma once

#include <cstddef>
#include <string_view>

#include "notation/names.hpp"

namespace warpmate {

/// The length of the `e.p.`, `e.p`, `ep.` or `ep` that `text` ends with, in either case, or 0.
constexpr std::size_t en_passant_mark_length(std::string_view text) {
  std::size_t start = text.size();
  for (const char letter : {'p', 'e'}) {
    if (start > 0 && text[start - 1] == '.') --start;
    if (start == 0 || lower_case(text[start - 1]) != letter) return 0;
    --start;
  }
  return text.size() - start;
}

}  // namespace warpmate
