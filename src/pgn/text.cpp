#include "pgn/text.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "notation/names.hpp"
#include "pgn/byte_blocks.hpp"

namespace warpmate::pgn {
namespace {

bool continues_character(char c) { return (c & 0xC0) == 0x80; }

/// Of the block at `start`. The byte after it is read too.
template <typename Block>
int count_line_ends(const char* start) {
  const Block block{start};
  return std::popcount(bytes_equal<'\n'>(block) |
                       (bytes_equal<'\r'>(block) & ~bytes_equal<'\n'>(Block{start + 1})));
}

std::uint64_t count_lines(std::string_view text) {
  if (text.empty()) return 0;
  return with_blocks(vector_level(), [&]<typename Block>(Block) {
    std::uint64_t lines = 0;
    std::size_t at = 0;
    for (; at + kBlockBytes < text.size(); at += kBlockBytes)
      lines += count_line_ends<Block>(text.data() + at);
    std::array<char, kBlockBytes + 1> last{};
    text.copy(last.data(), kBlockBytes, at);
    return lines + count_line_ends<Block>(last.data());
  });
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
