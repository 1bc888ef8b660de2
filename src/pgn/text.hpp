// Blanks, lines and places, as every reader here counts them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/utf8.hpp"

namespace warpmate::pgn {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/// For text that starts with a byte beyond ASCII: the length of its Unicode blank, or 0.
std::size_t wide_blank_length(std::string_view text);

/// The first index from `at` that holds no blank. Blanks are spaces, control characters, Unicode
/// spaces and the byte order mark.
inline std::size_t skip_blanks(std::string_view text, std::size_t at) {
  while (at < text.size()) {
    const auto c = static_cast<unsigned char>(text[at]);
    if (c > ' ' && c < 0x80) break;
    const std::size_t length = c <= ' ' ? 1 : wide_blank_length(text.substr(at));
    if (length == 0) break;
    at += length;
  }
  return at;
}

/// The index of the next CR or LF, or the size.
std::size_t find_line_end(std::string_view text, std::size_t at);
/// The index after the CR, LF or CRLF at `at`.
std::size_t pass_line_end(std::string_view text, std::size_t at);

/// For two parts of one text: from the start of `first` to the start of `later`.
inline std::string_view up_to(std::string_view first, std::string_view later) {
  const char* const begin = first.data();
  return {begin, static_cast<std::size_t>(later.data() - begin)};
}

/// Without ASCII white space at either end.
inline std::string_view trim(std::string_view text) {
  const auto is_space = [](unsigned char c) { return c <= ' '; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}
/// With its ASCII letters in lower case.
std::string folded(std::string_view text);
/// For quoting in a message: at most about 40 bytes.
std::string excerpt(std::string_view text);
using io::as_utf8;
using io::printable;

/// Both count from 1, and columns count UTF-8 characters. LF, CRLF and CR each end one line.
struct Place {
  std::uint64_t line = 1;
  std::uint64_t column = 1;

  /// `text` must not end between the CR and the LF of one line end.
  [[nodiscard]] Place after(std::string_view text) const;
};

}  // namespace warpmate::pgn
