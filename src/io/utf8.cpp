#include "io/utf8.hpp"

#include <algorithm>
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

}  // namespace

std::size_t utf8_length(std::string_view text) {
  unsigned char bits = 0;
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  if (bits < 0x80) return text.size();
  using Facet = std::codecvt<char32_t, char8_t, std::mbstate_t>;
  std::mbstate_t state{};
  const auto* const begin = reinterpret_cast<const char8_t*>(text.data());
  return std::use_facet<Facet>(std::locale::classic())
      .length(state, begin, begin + text.size(), text.size());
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
