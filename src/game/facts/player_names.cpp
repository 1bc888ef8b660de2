#include "game/facts/player_names.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "notation/names.hpp"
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

enum class NameRole : std::uint8_t { Letter, Separator, Apostrophe };

NameRole role_of(utf8proc_int32_t code) {
  if (std::u32string_view(U"'`\u2018\u2019\u02BC").find(static_cast<char32_t>(code)) !=
      std::u32string_view::npos)
    return NameRole::Apostrophe;
  const utf8proc_category_t category = utf8proc_category(code);
  const bool is_punctuation = category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO;
  return is_punctuation || code <= ' ' ? NameRole::Separator : NameRole::Letter;
}

/// The first of a text. A byte that is not UTF-8 counts as a letter.
struct Character {
  explicit Character(std::string_view text) {
    const char c = text.front();
    if (c >= 'a' && c <= 'z') return;
    role = NameRole::Separator;
    if (c != ' ' && c != ',' && c != '.') read_rare(text);
  }

  void read_rare(std::string_view text) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    size = std::max<utf8proc_ssize_t>(length, 1);
    role = length < 0 ? NameRole::Letter : role_of(code);
  }

  std::size_t size = 1;
  NameRole role = NameRole::Letter;
};

bool has_form_of_username(std::string_view plain) {
  if (plain.find(',') != std::string_view::npos) return false;
  // "M.Carlsen" starts with an initial.
  if (const std::size_t stop = plain.find('.');
      stop != std::string_view::npos && is_initial(plain.substr(0, stop)))
    return false;
  for (std::string_view rest = plain; !rest.empty();) {
    const Character next(rest);
    if (next.role == NameRole::Apostrophe || static_cast<unsigned char>(rest.front()) <= ' ')
      return false;
    rest.remove_prefix(next.size);
  }
  return true;
}

std::string without_separators(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '.'; });
  return text;
}

/// Whether they stand in a row in the key, apart from any blanks and full stops between them.
bool has_letters(std::string_view key, std::string_view letters) {
  if (letters.empty()) return false;
  for (std::size_t first = key.find(letters.front()); first != std::string_view::npos;
       first = key.find(letters.front(), first + 1)) {
    std::size_t found = 0;
    for (const char c : key.substr(first)) {
      if (c == ' ' || c == '.') continue;
      if (c != letters[found]) break;
      if (++found == letters.size()) return true;
    }
  }
  return false;
}

/// Takes out of both lists each pair of words that fits.
template <typename Fits>
void take_pairs(std::vector<std::string_view>& one, std::vector<std::string_view>& other,
                Fits fits) {
  for (std::size_t i = 0; i < one.size();) {
    const auto partner =
        std::ranges::find_if(other, [&](std::string_view word) { return fits(one[i], word); });
    if (partner == other.end()) {
      ++i;
    } else {
      other.erase(partner);
      one.erase(one.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
}

}  // namespace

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

std::string with_plain_blanks(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t wide = (text.front() & 0x80) != 0 ? pgn::wide_blank_length(text) : 0;
    plain += wide > 0 ? ' ' : text.front();
    text.remove_prefix(std::max<std::size_t>(wide, 1));
  }
  return std::string(pgn::trim(plain));
}

bool is_initial(std::string_view word) {
  // A Chinese, Japanese or Korean character takes three bytes, and may be a whole name.
  return (word.size() == 1 && !is_digit(word[0])) || (word.size() == 2 && (word[0] & 0xE0) == 0xC0);
}

PlayerName::PlayerName(std::string_view written) : key_(without_case_or_accents(written)) {
  const std::string_view plain = pgn::trim(key_);
  const bool is_known =
      std::ranges::any_of(plain, [](char c) { return c != '?' && c != '.' && c != ' '; });
  is_username_ = is_known && has_form_of_username(plain);
  // The key is made in place, since filters make two for each game.
  char* const key = key_.data();
  std::size_t size = 0;
  for (std::string_view rest = plain; !rest.empty();) {
    const Character next(rest);
    if (is_username_ || next.role == NameRole::Letter) {
      for (std::size_t i = 0; i < next.size; ++i) key[size++] = rest[i];
    } else if (next.role == NameRole::Separator && size > 0) {
      const bool is_comma = rest.front() == ',';
      if (key[size - 1] != ' ') key[size++] = ' ';
      if (is_comma) forenames_at_ = std::min(forenames_at_, size);
    }
    rest.remove_prefix(next.size);
  }
  key_.resize(size > 0 && key[size - 1] == ' ' ? size - 1 : size);
}

std::vector<std::string_view> PlayerName::words() const {
  std::vector<std::string_view> words;
  for (std::string_view rest = key_; !rest.empty();) {
    const std::string_view word = words.emplace_back(rest.substr(0, rest.find(' ')));
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  }
  return words;
}

bool PlayerName::is_optional(std::string_view word) const {
  const auto at = static_cast<std::size_t>(word.data() - key_.data());
  return is_initial(word) || (at >= forenames_at_ && std::ranges::none_of(word, is_digit));
}

bool PlayerName::may_be(const PlayerName& other) const {
  if (key_ == other.key_) return true;
  std::vector<std::string_view> ours = words();
  std::vector<std::string_view> theirs = other.words();
  const std::size_t count = ours.size();
  take_pairs(ours, theirs, [](auto one, auto two) { return one == two && !is_initial(one); });
  if (ours.size() == count) return false;
  take_pairs(ours, theirs, [](auto one, auto two) {
    return (is_initial(one) && two.starts_with(one)) || (is_initial(two) && one.starts_with(two));
  });
  // Words that are left on both sides contradict each other.
  if (!ours.empty() && !theirs.empty()) return false;
  const PlayerName& longer = ours.empty() ? other : *this;
  return std::ranges::all_of(ours.empty() ? theirs : ours,
                             [&](std::string_view word) { return longer.is_optional(word); });
}

NameQuery::NameQuery(std::string_view text) : whole_(text) {
  const PlayerName as_person(std::string(text) + ',');
  for (const std::string_view word : as_person.words()) words_.emplace_back(word);
  std::ranges::sort(words_);
  letters_ = without_separators(as_person.key());
}

std::string NameQuery::key() const {
  return whole_.is_username() ? whole_.key() : fmt::to_string(fmt::join(words_, " "));
}

bool NameQuery::is_all_of(const PlayerName& name) const {
  return is_words_of(name) && (name.is_username() || name.words().size() == words_.size());
}

bool NameQuery::is_words_of(const PlayerName& name) const {
  if (name.is_username()) return name.key() == whole_.key();
  // This rules out most names without dividing them into words.
  if (words_.empty() || name.key().find(words_.front()) == std::string::npos) return false;
  std::vector<std::string_view> words = name.words();
  std::ranges::sort(words);
  return std::ranges::includes(words, words_, std::less<std::string_view>());
}

bool NameQuery::is_part_of(const PlayerName& name) const {
  if (name.is_username() && whole_.is_username())
    return name.key().find(whole_.key()) != std::string::npos;
  return has_letters(name.key(), letters_) || is_words_of(name);
}

}  // namespace warpmate
