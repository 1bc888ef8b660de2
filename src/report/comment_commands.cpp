#include "report/comment_commands.hpp"

#include <charconv>
#include <cstdlib>

#include "pgn/text.hpp"

namespace warpmate {
namespace {

constexpr std::string_view kEval = "[%eval";
constexpr std::string_view kMarker = "[%wm ";
constexpr std::size_t kNowhere = std::string_view::npos;

/// The first whole [%eval ...] in `text`; empty if there is none.
std::string_view find_eval(std::string_view text) {
  for (std::size_t at = text.find(kEval); at != kNowhere; at = text.find(kEval, at + 1)) {
    const std::size_t name_end = at + kEval.size();
    const std::size_t end = text.find_first_of("[]", name_end);
    if (end == kNowhere) break;
    if (text[end] == ']' && pgn::skip_blanks(text, name_end) > name_end) {
      return text.substr(at, end + 1 - at);
    }
  }
  return {};
}

void append_words(std::string& out, std::string_view words) {
  words = pgn::trim(words);
  if (!out.empty() && !words.empty()) out += ' ';
  out += words;
}

/// Takes a number and the `sign` after it off the front of `text`.
template <typename Number>
bool take_number(std::string_view& text, Number& number, char sign) {
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  if (failure != std::errc{} || !text.starts_with(sign)) return false;
  text.remove_prefix(1);
  return true;
}

}  // namespace

std::string eval_text(Eval eval) {
  if (eval.is_mate()) return std::string("#").append(std::to_string(eval.value));
  const int centipawns = std::abs(eval.value);
  std::string text = eval.value < 0 ? "-" : "";
  text.append(std::to_string(centipawns / 100)) += '.';
  text += static_cast<char>('0' + centipawns / 10 % 10);
  if (centipawns % 10 != 0) text += static_cast<char>('0' + centipawns % 10);
  return text;
}

std::optional<std::string> without_evals(std::string_view comment) {
  std::string_view eval = find_eval(comment);
  if (eval.empty()) return std::nullopt;
  std::string rest;
  for (; !eval.empty(); eval = find_eval(comment)) {
    const std::size_t at = eval.data() - comment.data();
    append_words(rest, comment.substr(0, at));
    comment.remove_prefix(at + eval.size());
  }
  append_words(rest, comment);
  return rest;
}

std::string marker_text(OwnNotes notes) {
  return std::string(kMarker) + std::to_string(notes.glyph) + ',' +
         std::to_string(notes.variations) + ']';
}

std::optional<OwnNotes> read_marker(std::string_view comment) {
  comment = pgn::trim(comment);
  if (!comment.starts_with(kMarker)) return std::nullopt;
  comment.remove_prefix(kMarker.size());
  OwnNotes notes;
  if (!take_number(comment, notes.glyph, ',') || !take_number(comment, notes.variations, ']')) {
    return std::nullopt;
  }
  return notes;
}

}  // namespace warpmate
