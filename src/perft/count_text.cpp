#include "perft/count_text.hpp"

#include <array>
#include <charconv>

namespace warpmate {

std::string digits_of(Count count) {
  std::array<char, 40> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), count).ptr};
}

std::optional<Count> read_count(std::string_view text) {
  Count count = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), count);
  if (failure != std::errc{} || end != text.end()) return std::nullopt;
  return count;
}

}  // namespace warpmate
