// A database has few different words for its moves, so each is read once. A property test holds
// these quick ways to `read_descriptive`.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>

#include "notation/descriptive.hpp"
#include "notation/names.hpp"

namespace warpmate {
namespace {

constexpr std::size_t kLongestWord = 7;

struct KnownWord {
  std::uint64_t key = 0;  // its bytes, and above them their number
  /// It is a whole move, to which no blank and number, comment or other move can add.
  bool is_closed = false;
  std::optional<Descriptive> move;
};

bool is_short_word(std::string_view text) {
  return text.size() >= 2 && text.size() <= kLongestWord;
}

/// By loads that overlap, since the lengths of words are hard to predict.
std::uint64_t key_of_word(std::string_view word) {
  std::uint64_t key = word.size() << 8 * kLongestWord;
  for (std::size_t i = 0; i < kLongestWord; i += 2) {
    const std::size_t at = std::min(i, word.size() - 2);
    std::uint16_t pair = 0;
    std::memcpy(&pair, &word[at], sizeof pair);
    key |= std::uint64_t{pair} << 8 * at;
  }
  return key;
}

std::size_t general_length(std::string_view text) {
  const std::optional<Descriptive> move = read_descriptive(text);
  return move ? move->length : 0;
}

[[gnu::noinline]] KnownWord learn_word(std::string_view word) {
  // An open word such as "K-R" would take the first as its rank, or the second as a name.
  const auto ends_before = [&](const char* sequel) {
    return general_length(std::string(word) + sequel) == word.size();
  };
  const bool is_closed = (word[0] == 'O' || piece_type_of(word[0]) != PieceType::None) &&
                         ends_before(" 1.") && ends_before(" Q-K4");
  return {key_of_word(word), is_closed, read_descriptive(word)};
}

/// For a short word. The result holds until the next call.
const KnownWord& known_word(std::string_view word) {
  constexpr int kBits = 14;
  thread_local const auto table = std::make_unique<std::array<KnownWord, 1 << kBits>>();
  const std::uint64_t key = key_of_word(word);
  KnownWord& known = (*table)[key * 0x9E3779B97F4A7C15 >> (64 - kBits)];
  if (known.key != key) known = learn_word(word);
  return known;
}

/// The length of the closed word at `start`, or 0. Eight bytes must be readable there.
std::size_t closed_length(const char* start) {
  constexpr std::uint64_t kEachByte = 0x0101010101010101;
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, start, sizeof bytes);
  // The lowest byte that is at most a space is the first to borrow.
  const std::uint64_t blanks = (bytes - kEachByte * (' ' + 1)) & ~bytes & kEachByte * 0x80;
  const std::string_view word(start, std::countr_zero(blanks) / 8);
  return is_short_word(word) && known_word(word).is_closed ? word.size() : 0;
}

}  // namespace

std::optional<Descriptive> recall_descriptive(std::string_view text) {
  return is_short_word(text) ? known_word(text).move : read_descriptive(text);
}

std::size_t descriptive_length(std::string_view text) {
  if (text.empty() || (text[0] >= '1' && text[0] <= '9') || text[0] == '{') return 0;
  constexpr std::size_t kTwoWords = 2 * (kLongestWord + 1) + 1;
  const std::size_t length = text.size() >= kTwoWords ? closed_length(&text.front()) : 0;
  if (length == 0) return general_length(text);
  const char* const next = &text[length + (text[length + 1] == '\n' ? 2 : 1)];
  return is_digit(*next) || *next == '{' || closed_length(next) > 0 ? length : general_length(text);
}

}  // namespace warpmate
