#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace warpmate::io {

/// The length of the longest start of `text` that is UTF-8.
std::size_t utf8_length(std::string_view text);

/// With U+FFFD for each byte that is not UTF-8.
std::string as_utf8(std::string_view text);
/// UTF-8 that cannot steer a terminal: spaces for control characters, U+FFFD for other bytes.
std::string printable(std::string_view text);
/// Likewise, but it keeps tabs, and each line end becomes LF.
std::string printable_lines(std::string_view text);

}  // namespace warpmate::io
