#include "io/utf8.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <locale>

namespace warpmate::io {
namespace {

std::string without_controls(std::string_view text, bool keeps_lines) {
  std::string result = as_utf8(text);
  std::size_t size = 0;
  for (std::size_t at = 0; at < result.size(); ++at) {
    const auto c = static_cast<unsigned char>(result[at]);
    const auto next = static_cast<unsigned char>(result[at + 1]);
    // U+0080 to U+009F, among which is a second way to start an escape sequence.
    const bool is_c1 = c == 0xC2 && next < 0xA0;
    if (is_c1 || (keeps_lines && c == '\r' && next == '\n')) ++at;
    if (keeps_lines && (c == '\t' || c == '\n' || c == '\r')) {
      result[size++] = c == '\t' ? '\t' : '\n';
    } else {
      result[size++] = is_c1 || c < ' ' || c == 0x7F ? ' ' : result[at];
    }
  }
  result.resize(size);
  return result;
}

/// The first index from `at` that holds no ASCII, or the size.
std::size_t skip_ascii(std::string_view text, std::size_t at) {
  constexpr std::uint64_t kTopBits = 0x8080808080808080;
  const auto skip = [&](std::size_t stride) {
    for (; at + stride <= text.size(); at += stride) {
      std::uint64_t all = 0;
      for (std::size_t i = 0; i < stride; i += sizeof all) {
        std::uint64_t word = 0;
        std::memcpy(&word, &text[at + i], sizeof word);
        all |= word;
      }
      if ((all & kTopBits) != 0) break;
    }
  };
  skip(128);
  skip(8);
  while (at < text.size() && static_cast<unsigned char>(text[at]) < 0x80) ++at;
  return at;
}

}  // namespace

std::size_t utf8_length(std::string_view text) {
  using Facet = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  // The library goes by single characters, so it gets only the stretches that are not ASCII.
  for (std::size_t at = 0; (at = skip_ascii(text, at)) < text.size();) {
    const auto is_ascii = [](unsigned char c) { return c < 0x80; };
    const std::size_t size = std::find_if(text.begin() + at, text.end(), is_ascii) - &text[at];
    std::mbstate_t state{};
    const auto* const begin = reinterpret_cast<const char8_t*>(&text[at]);
    const std::size_t valid =
        std::use_facet<Facet>(std::locale::classic()).length(state, begin, begin + size, size);
    at += valid;
    if (valid < size) return at;
  }
  return text.size();
}

std::string as_utf8(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    result += length > 0 ? text.substr(0, length) : "\uFFFD";
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string printable(std::string_view text) { return without_controls(text, false); }

std::string printable_lines(std::string_view text) { return without_controls(text, true); }

}  // namespace warpmate::io
