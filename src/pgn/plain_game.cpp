#include "pgn/plain_game.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "pgn/byte_blocks.hpp"
#include "pgn/limits.hpp"

namespace warpmate::pgn {
namespace {

/// What must be in view beyond a place that is looked at: a block, a result and some line ends.
constexpr std::size_t kViewMargin = 2 * kBlockBytes;

/// What can be part of a result, or start a tag or another kind of comment: [ % * : ; - / and all
/// beyond ASCII. No result has a dash before a capital, as O-O and P-K4 do.
template <typename Block>
std::uint64_t signs_of(const Block& block) {
  return bytes_equal<'[', '%', '*', '/'>(block) | block.within(':', ';') |
         block.within(0x80, 0xFF) |
         (bytes_equal<'-'>(block) & ~(Block{block.start + 1}.within('A', 'Z')));
}

template <typename Block>
class PlainScan {
 public:
  PlainScan(std::string_view text, PlainGame& game)
      : text_(text.data()), end_(text.size() - kViewMargin), game_(game) {}

  Layout run() {
    game_.header.tags.clear();
    take_tags();
    if (at_ >= end_) return Layout::OutOfView;
    if (!is_between_lines_ || game_.header.tags.empty()) return Layout::Other;
    const std::size_t moves = at_;
    if (!find_sign()) return Layout::OutOfView;
    if (text_[at_] != '*') --at_;
    game_.movetext = {text_ + moves, std::max(at_, moves) - moves};
    const char before = text_[at_ - 1];
    if ((before != ' ' && before != '\n') || !take_result() || !take_line_end() || !take_line_end())
      return Layout::Other;
    game_.text = {text_, at_};
    for (int lines = 0; lines < kMostEmptyLines && take_line_end(); ++lines) continue;
    return text_[at_] == '[' ? Layout::Plain : Layout::Other;
  }

  std::size_t take_tags() {
    std::size_t passed = 0;
    for (bool goes_on = true; goes_on && text_[at_] == '[';) {
      goes_on = take_tag();
      if (is_between_lines_) passed = at_;
    }
    return passed;
  }

 private:
  static constexpr int kMostEmptyLines = 4;

  bool take(std::string_view expected) {
    if (std::string_view(text_ + at_, expected.size()) != expected) return false;
    at_ += expected.size();
    return true;
  }
  bool take_line_end() { return take("\n") || take("\r\n"); }
  bool take_result() { return take("1-0") || take("0-1") || take("1/2-1/2") || take("*"); }

  /// The bytes that end the name of a tag, and those that end its value.
  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> tag_stops() const {
    const Block block{text_ + at_};
    return {~(letters_of(block) | block.within('0', '9') | bytes_equal<'_'>(block)),
            bytes_equal<'"', '\\', '\n', '\r'>(block)};
  }

  bool take_tag() {
    is_between_lines_ = false;
    const std::size_t begin = ++at_;
    auto [name_stops, value_stops] = tag_stops();
    const std::string_view name(text_ + begin, std::countr_zero(name_stops));
    if (name.empty() || name.size() + 2 > kBlockBytes || std::string_view(name.end(), 2) != " \"")
      return false;
    // The first stop is the opening quote.
    for (value_stops &= value_stops - 1; value_stops == 0; value_stops = tag_stops().second) {
      if (at_ += kBlockBytes; at_ >= end_) return false;
    }
    at_ += std::countr_zero(value_stops);
    const std::string_view value(name.end() + 2, text_ + at_);
    std::vector<Tag>& tags = game_.header.tags;
    // A second Event may begin another game.
    if (!take("\"]") || !take_line_end() || at_ > kMaxTagBytes || tags.size() == kMaxTags ||
        (!tags.empty() && same_name(name, "Event") && game_.header.find_tag(name) != nullptr))
      return false;
    Tag& tag = tags.emplace_back();
    tag.name = name;
    tag.value = value;
    is_between_lines_ = true;
    return at_ < end_;
  }

  /// Goes to the first sign outside the comments, or to an earlier quote or
  /// misplaced brace. Without a quote, no comment can hold what looks like a tag.
  bool find_sign() {
    for (std::uint64_t in_comment = 0; at_ < end_; at_ += kBlockBytes) {
      const Block block{text_ + at_};
      const std::uint64_t opens = bytes_equal<'{'>(block);
      const std::uint64_t braces = opens | bytes_equal<'}'>(block);
      const std::uint64_t inside = Block::running_parity(braces) ^ in_comment;
      const std::uint64_t stops =
          (signs_of(block) & ~inside) | bytes_equal<'"'>(block) | (braces & (opens ^ inside));
      if (stops != 0) {
        at_ += std::countr_zero(stops);
        return true;
      }
      in_comment = 0 - (inside >> (kBlockBytes - 1));
    }
    return false;
  }

  const char* text_;
  std::size_t end_;
  PlainGame& game_;
  std::size_t at_ = 0;
  bool is_between_lines_ = true;
};

}  // namespace

Layout scan_plain_game(std::string_view text, PlainGame& game, VectorLevel level) {
  if (text.size() <= kViewMargin) return Layout::OutOfView;
  // No comment of a plain game is past its limit.
  const Layout layout = with_blocks(level, [&]<typename Block>(Block) {
    return PlainScan<Block>(text.substr(0, kMaxCommentBytes), game).run();
  });
  return layout == Layout::OutOfView && text.size() >= kMaxCommentBytes ? Layout::Other : layout;
}

std::size_t scan_plain_tags(std::string_view text, PlainGame& game) {
  if (text.size() <= kViewMargin) return 0;
  return with_blocks(vector_level(), [&]<typename Block>(Block) {
    return PlainScan<Block>(text, game).take_tags();
  });
}

}  // namespace warpmate::pgn
