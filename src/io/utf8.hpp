#pragma once

#include <cstddef>
#include <string_view>

namespace warpmate::io {

/// The length of the longest start of `text` that is UTF-8.
std::size_t utf8_length(std::string_view text);

}  // namespace warpmate::io
