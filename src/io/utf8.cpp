#include "io/utf8.hpp"

#include <locale>

namespace warpmate::io {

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

}  // namespace warpmate::io
