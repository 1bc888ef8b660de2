#include "report/comment_commands.hpp"

#include <charconv>
#include <cmath>
#include <cstdlib>

#include "pgn/text.hpp"

namespace warpmate {
namespace {

constexpr std::string_view kEval = "[%eval";
constexpr std::string_view kMarker = "[%wm ";
constexpr std::size_t kNowhere = std::string_view::npos;

/// The first whole command in `text` that opens so; empty if there is none.
std::string_view find_command(std::string_view text, std::string_view opening) {
  for (std::size_t at = text.find(opening); at != kNowhere; at = text.find(opening, at + 1)) {
    const std::size_t name_end = at + opening.size();
    const std::size_t end = text.find_first_of("[]", name_end);
    if (end == kNowhere) break;
    if (text[end] == ']' && pgn::skip_blanks(text, name_end) > name_end) {
      return text.substr(at, end + 1 - at);
    }
  }
  return {};
}

std::string_view find_eval(std::string_view text) { return find_command(text, kEval); }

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

/// `value` is what stands between "[%eval" and "]".
std::optional<Eval> eval_of(std::string_view value) {
  constexpr double kLargest = 1e6;
  value = pgn::trim(value);
  const bool is_mate = value.starts_with('#');
  value.remove_prefix(is_mate ? 1 : 0);
  value.remove_prefix(value.starts_with('+') ? 1 : 0);
  const std::string_view digits = pgn::trim(value.substr(0, value.find(',')));
  // "0,35" may be a decimal comma, or level at depth 35.
  if (!is_mate && digits != value && digits.find('.') == kNowhere) return std::nullopt;
  double number = 0;
  const auto [end, failure] = std::from_chars(digits.begin(), digits.end(), number);
  if (failure != std::errc{} || end != digits.end() || !(std::abs(number) < kLargest))
    return std::nullopt;
  if (!is_mate) return Eval{Eval::Unit::Centipawns, static_cast<int>(std::lround(100 * number))};
  if (number == 0 || number != std::trunc(number)) return std::nullopt;
  return Eval{Eval::Unit::MovesToMate, static_cast<int>(number)};
}

}  // namespace

std::optional<Eval> read_eval(std::string_view comment) {
  std::optional<Eval> last;
  for (std::string_view command; !(command = find_eval(comment)).empty();) {
    if (const auto eval = eval_of({command.begin() + kEval.size(), command.end() - 1})) last = eval;
    comment = {command.end(), comment.end()};
  }
  return last;
}

std::optional<double> read_clock(std::string_view comment) {
  constexpr std::string_view kClock = "[%clk";
  constexpr double kLongest = 1e8;
  std::string_view value = find_command(comment, kClock);
  if (value.empty()) return std::nullopt;
  value = pgn::trim(value.substr(kClock.size(), value.size() - kClock.size() - 1));
  double seconds = 0;
  for (const char* next = value.begin();; ++next) {
    double part = 0;
    const auto [end, failure] = std::from_chars(next, value.end(), part);
    seconds = 60 * seconds + part;
    if (failure != std::errc{} || !(part >= 0 && seconds < kLongest) ||
        (end != value.end() && *end != ':'))
      return std::nullopt;
    if (end == value.end()) return seconds;
    next = end;
  }
}

std::vector<std::optional<Eval>> written_evals(const pgn::Game& game) {
  std::vector<std::optional<Eval>> evals(1);
  walk_main_line(game, [&](std::size_t plies, std::size_t at) {
    const pgn::Token& token = game.tokens[at];
    evals.resize(plies + 1);
    if (token.kind != pgn::Token::Kind::Comment) return;
    if (const std::optional<Eval> eval = read_eval(token.text)) evals.back() = eval;
  });
  return evals;
}

std::string words_of(std::string_view comment) {
  std::string words;
  for (std::size_t at = comment.find("[%"); at != kNowhere; at = comment.find("[%")) {
    const std::size_t end = comment.find(']', at);
    if (end == kNowhere) break;
    append_words(words, comment.substr(0, at));
    comment.remove_prefix(end + 1);
  }
  append_words(words, comment);
  return words;
}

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
