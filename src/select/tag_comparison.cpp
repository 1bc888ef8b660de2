#include "select/tag_comparison.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "game/facts/tags.hpp"
#include "pgn/text.hpp"

namespace warpmate {
namespace {

using pgn::Game;

/// Lichess writes a gain of rating as +6.
std::optional<double> read_number(std::string_view text) {
  text = pgn::trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const auto [end, failure] =
      std::from_chars(text.begin(), text.end(), number, std::chars_format::fixed);
  if (failure != std::errc{} || end != text.end() || !std::isfinite(number)) return std::nullopt;
  return number;
}

/// In a rating, a sign after the first digit separates the thousands.
std::optional<double> read_rating_number(std::string_view text) {
  const std::optional<double> number = read_number(text);
  if (number && (*number <= 0 || *number >= 10)) return number;
  return read_rating(pgn::trim(text));
}

bool names_rating(std::string_view name) {
  const std::string plain = pgn::folded(name);
  return std::ranges::any_of(std::array{"elo", "rating", "uscf", "dwz"},
                             [&](const char* end) { return plain.ends_with(end); });
}

TagTest is_bounded(const std::string& text, const std::string& name, std::string_view number,
                   bool is_least) {
  const auto read = names_rating(name) ? read_rating_number : read_number;
  // A rating may have words after it, but a bound may not.
  const std::optional<double> bound = read_number(number) ? read(number) : std::nullopt;
  if (!bound) refuse_value("--tag", text, "a number after the sign; for dates, see --since");
  return [=](const Game& game) {
    const pgn::Tag* const tag = game.find_tag(name);
    const std::optional<double> value = tag != nullptr ? read(tag->value) : std::nullopt;
    return value ? passes_if(is_least ? *value >= *bound : *value <= *bound) : Fit::TagUnreadable;
  };
}

/// RE2 takes time in proportion to the text, whatever the expression.
TagTest matches(const std::string& text, const std::string& name, const std::string& expression) {
  const auto regex = std::make_shared<const RE2>(expression, RE2::Quiet);
  if (!regex->ok())
    refuse_value("--tag", text, "a regular expression in RE2's syntax, but: " + regex->error());
  return [=](const Game& game) {
    const std::optional<std::string> value = game.tag_value(name);
    return passes_if(value && RE2::PartialMatch(pgn::as_utf8(*value), *regex));
  };
}

}  // namespace

TagComparison read_tag_comparison(const std::string& text) {
  const std::string name = text.substr(0, text.find_first_of("=~!<>"));
  const bool is_alternative = text[name.size()] == '=' || text[name.size()] == '~';
  const std::string sign = text.substr(name.size(), is_alternative ? 1 : 2);
  const std::string value = text.substr(name.size() + sign.size());
  if (!pgn::is_tag_name(name) || !(is_alternative || sign.ends_with('=')))
    refuse_value("--tag", text, "NAME=VALUE, NAME!=VALUE, NAME~REGEX, NAME>=N or NAME<=N");
  if (sign == "~") return {name, true, matches(text, name, value)};
  if (sign == ">=" || sign == "<=")
    return {name, false, is_bounded(text, name, value, sign == ">=")};
  return {name, is_alternative, [=](const Game& game) {
            return passes_if((game.tag_value(name) == value) == is_alternative);
          }};
}

}  // namespace warpmate
