#include "pgn/plain_game.hpp"

#include <algorithm>
#include <bit>

#include "pgn/byte_masks.hpp"
#include "pgn/limits.hpp"

namespace warpmate::pgn {
namespace {

constexpr std::size_t kBlockBytes = 64;
/// What must be in view beyond a place that is looked at: a block, a result and some line ends.
constexpr std::size_t kViewMargin = 2 * kBlockBytes;

/// A bit for each of the bytes.
struct MarkedBlock {
  explicit MarkedBlock(const char* start) {
    for (std::size_t at = 0; at < kBlockBytes; at += sizeof(Bytes)) {
      const Bytes bytes = bytes_at(start + at);
      opens |= bits_of(bytes == '{') << at;
      closes |= bits_of(bytes == '}') << at;
      quotes |= bits_of(bytes == '"') << at;
      signs |= bits_of(bytes | (bytes == '[') | (bytes == '%') | (bytes == '*') |
                       ((bytes | 1) == ';') | ((bytes | 2) == '/'))
               << at;
    }
  }

  std::uint64_t opens = 0, closes = 0, quotes = 0;
  /// What can be part of a result, or start a tag or another kind of comment: [ % * : ; - / and all
  /// beyond ASCII.
  std::uint64_t signs = 0;
};

/// Each bit becomes the parity of itself and all lower ones.
std::uint64_t running_parity(std::uint64_t bits) {
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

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

  template <typename Test>
  std::string_view take_until(Test is_stop) {
    const std::size_t begin = at_;
    for (; at_ < end_; at_ += sizeof(Bytes)) {
      if (const std::uint64_t stops = bits_of(is_stop(bytes_at(text_ + at_))); stops != 0) {
        at_ += std::countr_zero(stops);
        break;
      }
    }
    return {text_ + begin, at_ - begin};
  }

  bool take_tag() {
    is_between_lines_ = false;
    ++at_;
    const std::string_view name = take_until([](Bytes bytes) {
      const Bytes small = bytes | 0x20;
      return ((small < 'a') | (small > 'z')) & ((bytes < '0') | (bytes > '9')) & (bytes != '_');
    });
    if (name.empty() || !take(" \"")) return false;
    const std::string_view value = take_until([](Bytes bytes) {
      return (bytes == '"') | (bytes == '\\') | (bytes == '\n') | (bytes == '\r');
    });
    std::vector<Tag>& tags = game_.header.tags;
    // A second Event may begin another game.
    if (!take("\"]") || !take_line_end() || at_ > kMaxTagBytes || tags.size() == kMaxTags ||
        (!tags.empty() && same_name(name, "Event") && game_.header.find_tag(name) != nullptr))
      return false;
    tags.push_back({name, value});
    is_between_lines_ = true;
    return at_ < end_;
  }

  /// Goes to the first sign outside the comments that is not in castling, or to an earlier quote or
  /// misplaced brace. Without a quote, no comment can hold what looks like a tag.
  bool find_sign() {
    for (std::uint64_t in_comment = 0; at_ < end_; at_ += kBlockBytes) {
      const MarkedBlock block(text_ + at_);
      const std::uint64_t braces = block.opens | block.closes;
      const std::uint64_t inside = running_parity(braces) ^ in_comment;
      std::uint64_t stops =
          (block.signs & ~inside) | block.quotes | (braces & (block.opens ^ inside));
      for (; stops != 0; stops &= stops - 1) {
        const std::size_t stop = at_ + std::countr_zero(stops);
        if (std::string_view(text_ + stop - 1, 3) == "O-O") continue;
        at_ = stop;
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

WM_ALSO_FOR_NEWER_CPUS [[gnu::flatten]] Layout scan_plain_game(std::string_view text,
                                                               PlainGame& game) {
  if (text.size() <= kViewMargin) return Layout::OutOfView;
  // No comment of a plain game is past its limit.
  const Layout layout = PlainScan(text.substr(0, kMaxCommentBytes), game).run();
  return layout == Layout::OutOfView && text.size() >= kMaxCommentBytes ? Layout::Other : layout;
}

std::size_t scan_plain_tags(std::string_view text, PlainGame& game) {
  return text.size() > kViewMargin ? PlainScan(text, game).take_tags() : 0;
}

}  // namespace warpmate::pgn
