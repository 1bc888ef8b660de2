#include "pgn/json_records.hpp"

#include <algorithm>
#include <utility>

#include "pgn/limits.hpp"

namespace warpmate::pgn {
namespace {

/// For the text of an object up to a list in it.
bool opens_list_of_games(std::string_view text) {
  for (const std::string_view word : {"[", ":", "\"games\""}) {
    text = trim(text);
    if (!text.ends_with(word)) return false;
    text.remove_suffix(word.size());
  }
  return true;
}

}  // namespace

std::optional<Record> JsonRecords::next() {
  for (;;) {
    if (at_ < line_.text.size()) {
      if (scan()) return take();
    } else if (line_.nul_bytes_after > 0) {
      record_.nul_bytes_after = std::exchange(line_.nul_bytes_after, 0);
      return take_cut_record();
    } else if (!read_line()) {
      if (state_ == State::Between && lists_.empty()) return std::nullopt;
      lists_.clear();
      return take_cut_record();
    } else if (state_ != State::Between && line_.is_first_part && !go_on_in_line()) {
      return take();
    }
  }
}

bool JsonRecords::go_on_in_line() {
  if (state_ == State::InOtherText || line_begins_next_record()) return false;
  is_in_string_ = is_escaped_ = false;
  if (record_.text.size() <= kMaxGameBytes) record_.text += '\n';
  return true;
}

bool JsonRecords::read_line() {
  std::optional<Record> line = lines_.next_line();
  if (!line) return false;
  line_ = std::move(*line);
  at_ = placed_at_ = 0;
  if (line_.is_first_part) line_indent_ = skip_blanks(line_.text, 0);
  return true;
}

/// Where a record is spread over lines, an object within it is indented further, if any line is.
bool JsonRecords::line_begins_next_record() const {
  const std::string_view line = trim(line_.text);
  const bool has_no_indents =
      state_ == State::AfterGames ? line == "{" : record_.text.starts_with("{\n\"");
  return !has_no_indents && line_indent_ <= record_indent_ && line.starts_with('{');
}

bool JsonRecords::scan() {
  if (state_ == State::InOtherText) return scan_other_text();
  if (state_ != State::Between) return scan_record();
  scan_between();
  return false;
}

void JsonRecords::scan_between() {
  const std::string_view text = line_.text;
  at_ = skip_blanks(text, at_);
  if (at_ == text.size()) return;
  const char c = text[at_];
  if (c == ',') {
    ++at_;
  } else if (c == '[') {
    lists_.push_back(false);
    ++at_;
  } else if (c == ']' && !lists_.empty()) {
    if (lists_.back()) {
      state_ = State::AfterGames;
      record_.start = line_.start;
      record_indent_ = 0;
      depth_ = 1;
    }
    lists_.pop_back();
    ++at_;
  } else {
    state_ = c == '{' ? State::InRecord : State::InOtherText;
    record_.start = line_.start = line_.start.after(text.substr(placed_at_, at_ - placed_at_));
    placed_at_ = at_;
    record_indent_ = line_indent_;
  }
}

void JsonRecords::pass_string() {
  const std::string_view text = line_.text;
  std::size_t at = at_ + (std::exchange(is_escaped_, false) ? 1 : 0);
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  is_escaped_ = at > text.size();
  is_in_string_ = at >= text.size();
  at_ = std::min(at + 1, text.size());
}

bool JsonRecords::scan_record() {
  const std::string_view text = line_.text;
  std::size_t from = at_;
  if (is_in_string_) pass_string();
  while (at_ < text.size()) {
    const char c = text[at_++];
    if (c == '"') {
      pass_string();
    } else if (c == '{' || c == '[') {
      if (++depth_ != 2 || c != '[') continue;
      keep(std::exchange(from, at_));
      if (!opens_list_of_games(record_.text)) continue;
      lists_.push_back(true);
      take();
      return false;
    } else if ((c == '}' || c == ']') && --depth_ == 0) {
      break;
    }
  }
  keep(from);
  if (depth_ > 0 || state_ == State::InRecord) return depth_ == 0;
  take();
  return false;
}

/// It runs to the end of the line or, in a list, to the next object.
bool JsonRecords::scan_other_text() {
  const std::size_t from = at_;
  const std::size_t end = lists_.empty() ? std::string::npos : line_.text.find_first_of("{]", at_);
  at_ = std::min(end, line_.text.size());
  keep(from);
  return end != std::string::npos;
}

void JsonRecords::keep(std::size_t from) {
  if (record_.text.size() <= kMaxGameBytes) record_.text.append(line_.text, from, at_ - from);
}

Record JsonRecords::take_cut_record() {
  if (state_ == State::Between) record_.start = line_.start;
  return take();
}

Record JsonRecords::take() {
  state_ = State::Between;
  depth_ = 0;
  is_in_string_ = is_escaped_ = false;
  return std::exchange(record_, {});
}

}  // namespace warpmate::pgn
