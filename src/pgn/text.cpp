#include "pgn/text.hpp"

#include <algorithm>
#include <array>

#include "notation/names.hpp"

namespace warpmate::pgn {
namespace {

bool continues_character(char c) { return (c & 0xC0) == 0x80; }

/// Without branches and with byte-sized sums, so that it compiles to vector code.
std::uint64_t count_lines(std::string_view text) {
  constexpr std::size_t kBlock = 240;
  if (text.empty()) return 0;
  std::uint64_t lines = is_line_end(text.back()) ? 1 : 0;
  for (std::size_t begin = 0; begin + 1 < text.size(); begin += kBlock) {
    const std::size_t end = std::min(begin + kBlock, text.size() - 1);
    std::uint8_t in_block = 0;
    for (std::size_t i = begin; i < end; ++i) {
      in_block += static_cast<int>(text[i] == '\n') |
                  (static_cast<int>(text[i] == '\r') & static_cast<int>(text[i + 1] != '\n'));
    }
    lines += in_block;
  }
  return lines;
}

}  // namespace

std::size_t wide_blank_length(std::string_view text) {
  constexpr std::array<std::string_view, 9> kBlanks{kByteOrderMark, "\u00A0", "\u2002",
                                                    "\u2003",       "\u2007", "\u2009",
                                                    "\u200B",       "\u202F", "\u3000"};
  for (const std::string_view blank : kBlanks) {
    if (text.starts_with(blank)) return blank.size();
  }
  return 0;
}

std::size_t find_line_end(std::string_view text, std::size_t at) {
  while (at < text.size() && !is_line_end(text[at])) ++at;
  return at;
}

std::size_t pass_line_end(std::string_view text, std::size_t at) {
  return std::min(at + (text.substr(at).starts_with("\r\n") ? 2 : 1), text.size());
}

std::string_view trim(std::string_view text) {
  const auto is_space = [](unsigned char c) { return c <= ' '; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string folded(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower_case);
  return result;
}

std::string excerpt(std::string_view text) {
  std::size_t length = 40;
  if (text.size() <= length) return std::string(text);
  while (length > 0 && continues_character(text[length])) --length;
  return std::string(text.substr(0, length)) + "...";
}

Place Place::after(std::string_view text) const {
  Place place = *this;
  if (const std::uint64_t lines = count_lines(text); lines > 0) {
    place = {line + lines, 1};
    text.remove_prefix(text.find_last_of("\r\n") + 1);
  }
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  place.column += text.size() - std::ranges::count_if(text, continues_character);
  return place;
}

}  // namespace warpmate::pgn
