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

/// Gives the bytes that follow those of a set, from one block into the next.
class Follower {
 public:
  std::uint64_t operator()(std::uint64_t bits) {
    return bits << 1 | std::exchange(carry_, bits >> 63);
  }

 private:
  std::uint64_t carry_ = 0;
};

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
    const std::uint64_t opens = bytes_equal<'{'>(block);
    const std::uint64_t closes = bytes_equal<'}'>(block);
    const std::uint64_t inside = running_parity(opens | closes) ^ in_comment_;
    in_comment_ = 0 - (inside >> 63);
    // Without a quote, a comment holds nothing that looks like a tag. One that ends with "t]" may
    // end with the mark of a cut.
    const std::uint64_t cut = after_bracket_(after_t_(bytes_equal<'t'>(block)) & bytes_equal<']'>(block));
    const std::uint64_t faults =
        (opens & ~inside) | (closes & (inside | cut)) | bytes_equal<'"'>(block);
    const Edges words = among_moves(block, ~(inside | closes), opens);
    return {words.begins | opens, words.ends | closes, words.faults | faults};
  }

  [[nodiscard]] bool is_in_comment() const { return in_comment_ != 0; }

 private:
  /// A move starts with a letter. It ends with a digit, or with a letter after a dash or an equals
  /// sign, as O-O and e8=Q do, and then it may have the sign of a check.
  template <typename Block>
  Edges among_moves(const Block& block, std::uint64_t outside, std::uint64_t opens) {
    const std::uint64_t digits = block.within('0', '9') & outside;
    const std::uint64_t letters = letters_of(block) & outside;
    const std::uint64_t joins = bytes_equal<'-', '='>(block) & outside;
    const std::uint64_t checks = bytes_equal<'+', '#'>(block) & outside;
    const std::uint64_t marks = bytes_equal<'!', '?'>(block) & outside;
    const std::uint64_t blanks = block.within(1, ' ');
    const std::uint64_t dots = bytes_equal<'.'>(block);
    const std::uint64_t words = digits | letters | joins | checks;

    const std::uint64_t after_word = after_word_(words);
    const std::uint64_t after_join = after_join_(joins);
    const std::uint64_t after_last = after_last_(digits | after_join);
    const std::uint64_t after_check = after_check_(checks);
    const std::uint64_t after_mark = after_mark_(marks);
    const std::uint64_t starts = words & ~after_word;
    // Adding a number's first bit carries through its digits, to the byte after it.
    const std::uint64_t sum = digits + ((starts & digits) | in_number_);
    in_number_ = sum < digits ? 1 : 0;
    const std::uint64_t number_ends = sum & ~digits;
    const std::uint64_t move_ends = after_word & ~words & ~number_ends;

    const std::uint64_t faults =
        (outside & ~(words | marks | blanks | dots)) | (starts & joins) | (after_join & ~letters) |
        (checks & ~after_last) | (after_check & words) | (number_ends & ~dots) |
        (move_ends & ~((after_last | after_check) & (blanks | marks | opens))) |
        (marks & after_two_marks_(marks & after_mark));
    return {(starts & letters) | (marks & ~after_mark), move_ends | (after_mark & ~marks), faults};
  }

  Follower after_t_, after_bracket_;
  Follower after_word_, after_join_, after_last_, after_check_, after_mark_, after_two_marks_;
  std::uint64_t in_comment_ = 0;  // all bits or none
  std::uint64_t in_number_ = 0;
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
       at += kBlockBytes) {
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
  tokens.resize(tokens.size() + size);
  Token* const added = &tokens[tokens.size() - size];
  std::size_t moves = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const char* const start = text + stretch.begins[i];
    const Token::Kind kind = starts.kind_at(start);
    added[i].text = {start + static_cast<int>(kind == Token::Kind::Comment), text + stretch.ends[i]};
    added[i].glyph = starts.glyph_at(start);
    added[i].kind = kind;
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
    const PlainWords added = add_tokens(rest.data(), stretch, tokens);
    taken = {taken.bytes + added.bytes, taken.moves + added.moves};
  } while (!stretch.is_stopped);
  return taken;
}

}  // namespace warpmate::pgn
