#pragma once

#include <algorithm>
#include <string_view>

namespace warpmate {

/// Takes the next blank-separated field off the front of `text`; empty when none is left.
inline std::string_view take_field(std::string_view& text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  const std::string_view field = text.substr(0, text.find_first_of(kBlanks));
  text.remove_prefix(field.size());
  return field;
}

}  // namespace warpmate
