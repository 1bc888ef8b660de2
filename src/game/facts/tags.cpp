#include "game/facts/tags.hpp"

#include <algorithm>
#include <charconv>

#include "io/utf8.hpp"
#include "pgn/text.hpp"

namespace warpmate {
namespace {

std::string_view value_of(const pgn::Game& game, std::string_view name) {
  const pgn::Tag* const tag = game.find_tag(name);
  return tag == nullptr ? "" : pgn::trim(tag->value);
}

constexpr std::string_view kDigits = "0123456789";

/// The number at the front, or 0.
int leading_number(std::string_view text) {
  constexpr int kLargest = 10'000'000;
  int number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return std::clamp(number, 0, kLargest);
}

/// A spreadsheet may have written 2,150 or 2.150,00, or another sign or a no-break space. 0 for
/// anything else that has more digits after a single one, such as 2.15E+03.
int with_thousands(int digit, std::string_view rest) {
  constexpr std::size_t kLongestSign = 3;
  const std::size_t group = rest.find_first_of(kDigits);
  if (group > kLongestSign) return digit;
  rest.remove_prefix(group);
  const bool has_three = std::min(rest.find_first_not_of(kDigits), rest.size()) == 3;
  return has_three && rest.find_first_of("Ee") == std::string_view::npos
             ? 1000 * digit + leading_number(rest)
             : 0;
}

}  // namespace

PlayerName player_of(const pgn::Game& game, Color color) {
  return PlayerName(game.tag_value(color == Color::White ? "White" : "Black").value_or(""));
}

std::string_view known_value(const pgn::Game& game, std::string_view name) {
  const std::string_view value = value_of(game, name);
  return value.find_first_not_of("?.-:") == std::string_view::npos ? "" : value;
}

std::optional<int> rating_of(const pgn::Game& game, Color color) {
  return read_rating(value_of(game, color == Color::White ? "WhiteElo" : "BlackElo"));
}

std::optional<int> read_rating(std::string_view text) {
  int rating = leading_number(text);
  if (rating > 0 && text.find_first_not_of(kDigits) == 1)
    rating = with_thousands(rating, text.substr(1));
  return rating > 0 ? std::optional(rating) : std::nullopt;
}

std::string known_tag(const pgn::Game& game, std::string_view name) {
  const std::string value = game.tag_value(name).value_or("");
  return value.find_first_not_of("?. ") == std::string::npos ? "" : io::printable(pgn::trim(value));
}

std::string tag_or_year(const pgn::Game& game, std::string_view name) {
  std::string value(pgn::trim(game.tag_value(name).value_or("")));
  // A missing tag is written as question marks, and so goes with them.
  if (value.find('?') != std::string::npos && value.find_first_not_of("?.") == std::string::npos)
    value.clear();
  if (!value.empty() || !pgn::same_name(name, "Year")) return value;
  const std::optional<Date> date = date_of(game);
  return date ? std::to_string(date->first / 10'000) : "";
}

}  // namespace warpmate
