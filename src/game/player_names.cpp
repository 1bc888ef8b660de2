#include "game/player_names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "pgn/text.hpp"

namespace warpmate {
namespace {

/// Unicode counts these as letters of their own, but rating lists spell them plainly.
utf8proc_int32_t without_stroke(utf8proc_int32_t letter, void* /*unused*/) {
  constexpr std::u32string_view kMarked = U"ŁłØøĐđĦħı";
  constexpr std::u32string_view kPlain = U"llooddhhi";
  const std::size_t found = kMarked.find(static_cast<char32_t>(letter));
  return found == std::u32string_view::npos ? letter : static_cast<utf8proc_int32_t>(kPlain[found]);
}

std::string without_case_or_accents(std::string_view name) {
  if (std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; })) return pgn::folded(name);
  constexpr auto kOptions =
      static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_COMPOSE |
                                     UTF8PROC_IGNORE | UTF8PROC_STRIPMARK);
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name),
                          &bytes, kOptions, without_stroke, nullptr);
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  return size < 0 ? pgn::folded(name) : std::string(bytes, bytes + size);
}

bool parts_words(char c) { return c == ' ' || c == ',' || c == '.'; }

bool is_initial(std::string_view word) {
  // A Chinese, Japanese or Korean character takes three bytes, and may be a whole name.
  return word.size() == 1 || (word.size() == 2 && (word[0] & 0xE0) == 0xC0);
}

}  // namespace

std::vector<std::string> words_of_name(std::string_view name) {
  const std::string plain = without_case_or_accents(name);
  std::vector<std::string> words;
  for (std::string_view rest = plain; !rest.empty();) {
    const std::size_t size = std::ranges::find_if(rest, parts_words) - rest.begin();
    if (size > 0) words.emplace_back(rest.substr(0, size));
    rest.remove_prefix(std::min(size + 1, rest.size()));
  }
  return words;
}

std::string joined_name(std::string_view name) {
  std::string plain = without_case_or_accents(name);
  std::erase_if(plain, parts_words);
  return plain;
}

std::string letters_of_name(std::string_view name) {
  const std::string plain = without_case_or_accents(name);
  std::string letters;
  for (std::string_view rest = plain; !rest.empty();) {
    utf8proc_int32_t letter = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(rest.data()), std::ssize(rest), &letter);
    // Letters, marks and digits come first among the categories.
    const bool is_kept = size < 0 || utf8proc_category(letter) <= UTF8PROC_CATEGORY_NO;
    const std::size_t bytes = std::max<utf8proc_ssize_t>(size, 1);
    if (is_kept) letters += rest.substr(0, bytes);
    rest.remove_prefix(bytes);
  }
  return letters;
}

std::string surname_of(std::string_view name) {
  std::vector<std::string> words = words_of_name(name.substr(0, name.find(',')));
  while (words.size() > 1 && is_initial(words.back())) words.pop_back();
  return words.empty() ? "" : words.back();
}

}  // namespace warpmate
