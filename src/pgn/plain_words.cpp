// It works in two steps, of which neither branches on what a token is. The first finds where tokens
// begin and end, a block at a time, and the second makes them.
#include "pgn/plain_words.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "pgn/byte_blocks.hpp"

namespace warpmate::pgn {
namespace {

/// So much is looked at before its tokens are made. A longer comment is left to the Lexer.
constexpr std::size_t kStretchBytes = 4096;

/// What a byte may be depends on the two before it, so each block repeats so many of the last one.
constexpr std::size_t kOverlap = 2;

/// A bit for each byte of a block. Nothing is valid from the first fault on.
struct Edges {
  std::uint64_t begins;  // of a comment, its opening brace
  std::uint64_t ends;    // the byte after a token, or a comment's closing brace
  std::uint64_t faults;
};

/// Takes the blocks of a text in order.
class EdgeFinder {
 public:
  template <typename Block>
  Edges next(const Block& block) {
    const std::uint64_t opens = bytes_equal<'{'>(block) & fresh_;
    const std::uint64_t closes = bytes_equal<'}'>(block) & fresh_;
    const std::uint64_t inside = Block::running_parity(opens | closes) ^ in_comment_;
    in_comment_ = 0 - (inside >> 63);
    // Without a quote, a comment holds nothing that looks like a tag. One that ends with "t]" may
    // end with the mark of a cut.
    const std::uint64_t cut = bytes_equal<'t'>(block) << 2 & bytes_equal<']'>(block) << 1;
    const std::uint64_t faults =
        (opens & ~inside) | (closes & (inside | cut)) | bytes_equal<'"'>(block);
    const Edges words = among_moves(block, opens);
    // The brace that opens a comment may end a move.
    const std::uint64_t outside = ~(inside ^ opens ^ closes) & fresh_;
    fresh_ = ~std::uint64_t{0} << kOverlap;
    return {(words.begins & outside) | opens, (words.ends & outside) | closes,
            (words.faults & outside) | faults};
  }

  [[nodiscard]] bool is_in_comment() const { return in_comment_ != 0; }

 private:
  /// A move starts with a letter. It ends with a digit, or with a letter after a dash or an equals
  /// sign, as O-O and e8=Q do, and then it may have the sign of a check.
  template <typename Block>
  Edges among_moves(const Block& block, std::uint64_t opens) {
    const std::uint64_t digits = block.within('0', '9');
    const std::uint64_t letters = letters_of(block);
    const std::uint64_t joins = bytes_equal<'-', '='>(block);
    const std::uint64_t checks = bytes_equal<'+', '#'>(block);
    const std::uint64_t marks = bytes_equal<'!', '?'>(block);
    const std::uint64_t gaps = block.within(1, ' ') | marks | opens;
    const std::uint64_t dots = bytes_equal<'.'>(block);
    const std::uint64_t words = digits | letters | joins | checks;
    const std::uint64_t starts = words & ~(words << 1);
    const std::uint64_t after_last = digits << 1 | joins << 2;

    // Adding a number's first bit carries through its digits, to the byte after it.
    const std::uint64_t sum = digits + ((starts & digits & fresh_) | in_number_);
    in_number_ = static_cast<std::uint64_t>(sum < digits) << kOverlap;
    const std::uint64_t number_ends = sum & ~digits;
    const std::uint64_t move_ends = words << 1 & ~words & ~number_ends;

    const std::uint64_t faults =
        ~(words | gaps | dots) | (starts & joins) | (joins << 1 & ~letters) |
        (checks & ~after_last) | (checks << 1 & words) | (number_ends & ~dots) |
        (move_ends & ~((after_last | checks << 1) & gaps)) | (marks & marks << 1 & marks << 2);
    return {(starts & letters) | (marks & ~(marks << 1)), move_ends | (marks << 1 & ~marks),
            faults};
  }

  std::uint64_t fresh_ = ~std::uint64_t{0};  // the bytes that the last block did not have
  std::uint64_t in_comment_ = 0;             // all bits or none
  std::uint64_t in_number_ = 0;              // the first fresh byte, if a number reaches it
};

/// Where the tokens at the front of a text lie.
struct Stretch {
  std::array<std::uint16_t, kStretchBytes + kBlockBytes> begins, ends;
  std::size_t size;
  bool is_stopped;  // by something that is not plain
};

template <typename Block>
void find_tokens(std::string_view text, std::size_t most_tokens, Stretch& stretch) {
  EdgeFinder finder;
  std::size_t begun = 0;
  std::size_t ended = 0;
  bool is_stopped = false;
  for (std::size_t at = 0; at < kStretchBytes && ended < most_tokens && !is_stopped;
       at += kBlockBytes - kOverlap) {
    std::array<char, kBlockBytes> padded;
    Block block{text.data() + at};
    if (text.size() - at < kBlockBytes) {
      // Outside a comment, a NUL byte is a fault.
      padded = {};
      text.copy(padded.data(), kBlockBytes, at);
      block.start = padded.data();
    }
    const auto [begins, all_ends, faults] = finder.next(block);
    const std::uint64_t ends = all_ends & (faults - 1) & ~faults;
    Block::write_places(begins, at, &stretch.begins[begun]);
    Block::write_places(ends, at, &stretch.ends[ended]);
    begun += std::popcount(begins);
    ended += std::popcount(ends);
    // The Lexer takes move numbers one by one, so a long row of them is not searched each time.
    is_stopped = faults != 0 || text.size() - at < kBlockBytes ||
                 (ends | static_cast<std::uint64_t>(finder.is_in_comment())) == 0;
  }
  stretch.size = std::min(ended, most_tokens);
  stretch.is_stopped = is_stopped;
}

/// What the first two bytes of a plain token say.
class TokenStarts {
 public:
  TokenStarts() {
    kinds_['{'] = Token::Kind::Comment;
    kinds_['!'] = kinds_['?'] = Token::Kind::Glyph;
    marks_['!'] = 1;
    marks_['?'] = 2;
    for (const char* const text : {"!", "?", "!!", "??", "!?", "?!"})
      glyphs_[index_at(text)] = read_glyph(text).value_or(0);
  }

  [[nodiscard]] Token::Kind kind_at(const char* start) const { return kinds_[byte_at(start)]; }
  /// 0 for a token that is no glyph.
  [[nodiscard]] std::uint8_t glyph_at(const char* start) const { return glyphs_[index_at(start)]; }

 private:
  static std::size_t byte_at(const char* place) { return static_cast<unsigned char>(*place); }
  [[nodiscard]] std::size_t index_at(const char* start) const {
    return std::size_t{4} * marks_[byte_at(start)] + marks_[byte_at(start + 1)];
  }

  std::array<Token::Kind, 256> kinds_{};
  std::array<std::uint8_t, 256> marks_{};
  std::array<std::uint8_t, 12> glyphs_{};
};

/// The stretch must not be empty.
PlainWords add_tokens(const char* text, const Stretch& stretch, std::vector<Token>& tokens) {
  static const TokenStarts starts;
  const std::size_t size = stretch.size;
  // Copying these is much quicker than a resize, which sets each member of each token.
  static const std::vector<Token> blanks(stretch.ends.size());
  Token* const added = &*tokens.insert(tokens.end(), blanks.data(), blanks.data() + size);
  std::size_t moves = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const char* const start = text + stretch.begins[i];
    const Token::Kind kind = starts.kind_at(start);
    const std::uint8_t glyph = starts.glyph_at(start);
    Token& token = added[i];
    token.text = {start + static_cast<int>(kind == Token::Kind::Comment), text + stretch.ends[i]};
    token.kind = kind;
    token.glyph = glyph;
    moves += static_cast<std::size_t>(kind == Token::Kind::Move);
  }
  const std::size_t brace = tokens.back().kind == Token::Kind::Comment ? 1 : 0;
  return {stretch.ends[size - 1] + brace, moves};
}

}  // namespace

PlainWords take_plain_words(std::string_view text, std::vector<Token>& tokens,
                            std::size_t most_moves, VectorLevel level) {
  PlainWords taken{};
  Stretch stretch;
  do {
    const std::string_view rest = text.substr(taken.bytes);
    with_blocks(level, [&]<typename Block>(Block) {
      find_tokens<Block>(rest, most_moves - taken.moves, stretch);
    });
    if (stretch.size == 0) break;
    const PlainWords added = add_tokens(&rest.front(), stretch, tokens);
    taken = {taken.bytes + added.bytes, taken.moves + added.moves};
  } while (!stretch.is_stopped);
  return taken;
}

}  // namespace warpmate::pgn
