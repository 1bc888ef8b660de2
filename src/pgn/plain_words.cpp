#include "pgn/plain_words.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "pgn/byte_masks.hpp"
#include "pgn/limits.hpp"

namespace warpmate::pgn {
namespace {

/// A bit for each of the first bytes of a text.
template <std::size_t Size>
struct WordBytes {
  static constexpr std::uint64_t kAll = ~std::uint64_t{0} >> (64 - Size);

  explicit WordBytes(std::string_view text) {
    std::array<char, Size> padded;
    const char* start = text.data();
    if (text.size() < Size) {
      padded = {};
      text.copy(padded.data(), Size);
      start = padded.data();
    }
    for (std::size_t at = 0; at < Size; at += sizeof(Bytes)) {
      const Bytes bytes = bytes_at(start + at);
      digits |= bits_of((bytes >= '0') & (bytes <= '9')) << at;
      letters |= bits_of(((bytes | 0x20) >= 'a') & ((bytes | 0x20) <= 'z')) << at;
      blanks |= bits_of((bytes > 0) & (bytes <= ' ')) << at;
      dots |= bits_of(bytes == '.') << at;
      pluses |= bits_of(bytes == '+') << at;
    }
  }

  std::uint64_t digits = 0, letters = 0, blanks = 0, dots = 0, pluses = 0;
};

/// Adding a run's first bit carries through the run, to the bit after it.
std::uint64_t after_runs(std::uint64_t starts, std::uint64_t runs) {
  return (starts + runs) & ~runs;
}

void add_token(std::vector<Token>& tokens, std::string_view text, Token::Kind kind) {
  Token& token = tokens.emplace_back();
  token.text = text;
  token.kind = kind;
}

struct Passed {
  std::size_t bytes;
  bool is_stopped;  // by something that is not plain
};

/// Takes the words that lie in the first `Size` bytes.
template <std::size_t Size>
Passed take_block(std::string_view text, std::vector<Token>& tokens, std::size_t most_tokens) {
  const WordBytes<Size> block(text);
  const std::uint64_t checks = block.pluses & block.digits << 1;
  const std::uint64_t words = block.digits | block.letters | checks;
  const std::uint64_t starts = words & ~(words << 1);
  const std::uint64_t number_ends = after_runs(starts & block.digits, block.digits);
  std::uint64_t begins = starts & block.letters;
  std::uint64_t ends = after_runs(begins, words) & block.kAll;
  const std::uint64_t faults =
      block.kAll &
      (~(words | block.blanks | block.dots) | (number_ends & ~block.dots) | (checks << 1 & words) |
       (ends & ~(block.blanks & (block.digits | checks) << 1)));
  std::size_t end = 0;
  for (ends &= (faults - 1) & ~faults; ends != 0 && tokens.size() < most_tokens;
       ends &= ends - 1, begins &= begins - 1) {
    const std::size_t begin = std::countr_zero(begins);
    end = std::countr_zero(ends);
    add_token(tokens, {text.data() + begin, end - begin}, Token::Kind::Move);
  }
  return {end, faults != 0};
}

/// The bytes of a blank and a comment at the front of `text`, if they are there.
std::size_t take_comment(std::string_view text, std::vector<Token>& tokens) {
  if (text.size() < 2 || (text[0] != ' ' && text[0] != '\n') || text[1] != '{') return 0;
  const std::size_t end = simple_comment_end(text, 1);
  if (end > kMaxCommentBytes || ends_with_cut_mark(text.substr(0, end))) return 0;
  add_token(tokens, {text.data() + 2, end - 3}, Token::Kind::Comment);
  return end;
}

}  // namespace

PlainWords take_plain_words(std::string_view text, std::vector<Token>& tokens,
                            std::size_t most_moves) {
  std::size_t first_token = tokens.size();  // and one later for each comment
  std::size_t passed = 0;
  for (bool follows_comment = false;;) {
    const std::string_view rest(text.data() + passed, text.size() - passed);
    if (const std::size_t bytes = take_comment(rest, tokens); bytes > 0) {
      passed += bytes;
      ++first_token;
      follows_comment = true;
      continue;
    }
    // Where each move has a comment, a long block would be looked at for one word.
    const bool is_short = std::exchange(follows_comment, false);
    const Passed block = is_short ? take_block<16>(rest, tokens, first_token + most_moves)
                                  : take_block<64>(rest, tokens, first_token + most_moves);
    passed += block.bytes;
    const bool goes_on = block.is_stopped
                             ? block.bytes > 0 && text.substr(passed + 1).starts_with('{')
                             : block.bytes > 0 || is_short;
    if (!goes_on) return {passed, tokens.size() - first_token};
  }
}

}  // namespace warpmate::pgn
