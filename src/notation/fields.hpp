#pragma once

#include <cstddef>
#include <string_view>

namespace warpmate {

/// The length of the blank that `text` starts with, or 0. Web pages have no-break spaces.
inline std::size_t blank_length(std::string_view text) {
  if (text.starts_with("\u00A0")) return 2;
  return !text.empty() && static_cast<unsigned char>(text.front()) <= ' ' ? 1 : 0;
}

/// Takes the next blank-separated field off the front of `text`; empty when none is left.
inline std::string_view take_field(std::string_view& text) {
  while (blank_length(text) > 0) text.remove_prefix(blank_length(text));
  std::size_t length = 0;
  while (length < text.size() && blank_length(text.substr(length)) == 0) ++length;
  const std::string_view field = text.substr(0, length);
  text.remove_prefix(field.size());
  return field;
}

}  // namespace warpmate
