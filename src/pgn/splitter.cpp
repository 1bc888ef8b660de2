#include "pgn/splitter.hpp"

#include <algorithm>

#include "pgn/boundary.hpp"
#include "pgn/lexer.hpp"
#include "pgn/limits.hpp"

namespace warpmate::pgn {
namespace {

/// Enough to see the end of the longest game, even if that is an unclosed comment.
constexpr std::size_t kWidestView = kMaxGameBytes + 2 * kMaxCommentBytes;
/// Enough to recognise a tag, a blank or a line end that starts before it.
constexpr std::size_t kMargin = 1024;

}  // namespace

std::string_view Splitter::view() const {
  return std::string_view(buffer_).substr(begin_, kWidestView);
}

void Splitter::fill(std::size_t size) {
  if (ended_ || buffer_.size() - begin_ >= size) return;
  buffer_.erase(0, begin_);
  begin_ = 0;
  std::size_t filled = buffer_.size();
  buffer_.resize(std::max(size, filled + block_bytes_) + io::Source::kLeastRoom);
  while (!ended_ && filled < size) {
    const std::size_t count = source_.read(std::span(buffer_).subspan(filled));
    filled += count;
    ended_ = count == 0;
  }
  buffer_.resize(filled);
}

bool Splitter::widen() {
  if (view().size() == kWidestView) return false;
  // Doubling keeps the repeated scans of one long game linear.
  fill(std::min(2 * view().size() + 1, kWidestView));
  return true;
}

void Splitter::drop(std::size_t size) {
  place_ = place_.after(view().substr(0, size));
  begin_ += size;
  offset_ += size;
}

bool Splitter::drop_blank_lines() {
  for (;;) {
    fill(2 * kMargin);
    const std::string_view text = view().substr(0, 2 * kMargin);
    std::size_t blanks = skip_blanks(text, 0);
    if (blanks == text.size() && text.size() < 2 * kMargin) return false;
    if (blanks < kMargin) {
      drop(text.substr(0, blanks).find_last_of("\r\n") + 1);
      if (view().starts_with(kByteOrderMark)) drop(kByteOrderMark.size());
      return true;
    }
    if (text[blanks - 1] == '\r') --blanks;
    drop(blanks);
  }
}

Record Splitter::take(std::size_t size) {
  Record record{std::string(view().substr(0, size)), place_};
  drop(size);
  return record;
}

std::string_view Splitter::peek(std::size_t size) {
  if (!drop_blank_lines()) return {};
  fill(size);
  return view().substr(0, size);
}

std::string_view Splitter::peek_line() {
  const std::string_view text = peek();
  return trim(text.substr(0, find_line_end(text, 0)));
}

bool Splitter::scan_plain() {
  Layout layout = scan_plain_game(view(), plain_);
  while (layout == Layout::OutOfView && !ended_ && widen())
    layout = scan_plain_game(view(), plain_);
  return layout == Layout::Plain;
}

std::optional<Record> Splitter::next_game(
    const std::function<bool(const PlainGame&)>& is_unwanted) {
  if (in_parts_) return take_part_of_game(false);
  for (;; drop(plain_.text.size())) {
    if (!drop_blank_lines()) return std::nullopt;
    if (!scan_plain()) break;
    if (!is_unwanted || !is_unwanted(plain_)) return take(plain_.text.size());
  }
  for (;;) {
    const bool is_all = ended_ && view().size() < kWidestView;
    const Boundary boundary = find_boundary(view(), place_.column == 1, is_all);
    if (boundary.end)
      return boundary.has_content ? std::optional(take(*boundary.end)) : std::nullopt;
    if (widen()) continue;
    return boundary.after_result ? take(*boundary.after_result) : take_part_of_game(true);
  }
}

/// A game past the size limit runs up to a line that opens a tag and follows one that does not.
Record Splitter::take_part_of_game(bool is_first) {
  fill(kWidestView);
  const std::string_view text = view();
  const bool is_all = text.size() < kWidestView;
  std::size_t end = is_all ? text.size() : text.size() - kMargin;
  if (!is_all && text[end - 1] == '\r') end = pass_line_end(text, end - 1);
  in_parts_ = !is_all;
  const auto next_line = [&](std::size_t at) {
    return pass_line_end(text, find_line_end(text, at));
  };
  for (std::size_t line = place_.column == 1 ? 0 : next_line(0); line < end;
       line = next_line(line)) {
    const std::string_view start = text.substr(line, find_line_end(text, line) - line);
    const bool is_tag_line = opens_tag(start.substr(skip_blanks(start, 0)));
    if (is_tag_line && !after_tag_line_ && (!is_first || line > kMaxGameBytes)) {
      end = line;
      in_parts_ = false;
    }
    after_tag_line_ = is_tag_line;
  }
  Record record = take(end);
  record.is_first_part = is_first;
  record.is_last_part = !in_parts_;
  return record;
}

std::optional<Record> Splitter::next_line() {
  const bool is_first = !in_parts_;
  if (is_first && !drop_blank_lines()) return std::nullopt;
  std::size_t end = find_line_end(view(), 0);
  while (end == view().size() && !ended_ && widen()) end = find_line_end(view(), end);
  in_parts_ = end == kWidestView;
  Record record = take(end);
  record.is_first_part = is_first;
  record.is_last_part = !in_parts_;
  return record;
}

}  // namespace warpmate::pgn
