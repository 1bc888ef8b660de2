#include "perft/count_text.hpp"

#include <fmt/format.h>

namespace warpmate {

std::string digits_of(Count count) { return fmt::format("{}", count); }

// Standard C++ has no std::from_chars for 128 bits.
std::optional<Count> read_count(std::string_view text) {
  if (text.empty()) return std::nullopt;
  Count count = 0;
  for (const char digit : text) {
    if (digit < '0' || digit > '9' || __builtin_mul_overflow(count, 10, &count) ||
        __builtin_add_overflow(count, digit - '0', &count)) {
      return std::nullopt;
    }
  }
  return count;
}

}  // namespace warpmate
