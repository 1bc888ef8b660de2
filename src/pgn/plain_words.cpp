#include "pgn/plain_words.hpp"

#include <array>
#include <bit>
#include <cstdint>

#include "pgn/byte_masks.hpp"

namespace warpmate::pgn {
namespace {

constexpr std::size_t kWordBlock = 64;

/// A bit for each of the first bytes of a text.
struct Block {
  explicit Block(std::string_view text) {
    std::array<char, kWordBlock> padded{};
    if (text.size() < kWordBlock) text.copy(padded.data(), kWordBlock);
    const char* const start = text.size() < kWordBlock ? padded.data() : text.data();
    for (std::size_t at = 0; at < kWordBlock; at += sizeof(Bytes)) {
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

}  // namespace

std::size_t take_plain_words(std::string_view text, std::vector<Token>& tokens,
                             std::size_t most_tokens) {
  for (std::size_t passed = 0;;) {
    const Block block(text.substr(passed));
    const std::uint64_t checks = block.pluses & block.digits << 1;
    const std::uint64_t words = block.digits | block.letters | checks;
    const std::uint64_t starts = words & ~(words << 1);
    const std::uint64_t number_ends = after_runs(starts & block.digits, block.digits);
    std::uint64_t begins = starts & block.letters;
    std::uint64_t ends = after_runs(begins, words);
    const std::uint64_t faults = ~(words | block.blanks | block.dots) |
                                 (number_ends & ~block.dots) | (checks << 1 & words) |
                                 (ends & ~(block.blanks & (block.digits | checks) << 1));
    std::size_t end = 0;
    for (ends &= (faults - 1) & ~faults; ends != 0 && tokens.size() < most_tokens;
         ends &= ends - 1, begins &= begins - 1) {
      const std::size_t begin = std::countr_zero(begins);
      end = std::countr_zero(ends);
      Token& token = tokens.emplace_back();
      token.text = {text.data() + passed + begin, end - begin};
      token.kind = Token::Kind::Move;
    }
    passed += end;
    if (end == 0 || faults != 0) return passed;
  }
}

}  // namespace warpmate::pgn
