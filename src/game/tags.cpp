#include "game/tags.hpp"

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

/// The number at the front, or 0. It passes that and the sign after it, which it returns too.
std::pair<int, char> take_number(std::string_view& text) {
  constexpr int kLargest = 10'000'000;
  int number = 0;
  std::from_chars(text.begin(), text.end(), number);
  const std::size_t end = std::min(text.find_first_not_of("0123456789?"), text.size());
  const char sign = end < text.size() ? text[end] : '\0';
  text.remove_prefix(std::min(end + 1, text.size()));
  return {std::clamp(number, 0, kLargest), sign};
}

}  // namespace

std::optional<int> rating_of(const pgn::Game& game, Color color) {
  std::string_view text = value_of(game, color == Color::White ? "WhiteElo" : "BlackElo");
  auto [rating, sign] = take_number(text);
  // A spreadsheet may have written 2,150 or 2.150.
  if (rating < 10 && text.size() == 3 && std::string_view(",. '").find(sign) != std::string::npos)
    rating = 1000 * rating + take_number(text).first;
  return rating > 0 ? std::optional(rating) : std::nullopt;
}

std::string known_tag(const pgn::Game& game, std::string_view name) {
  const std::string value = game.tag_value(name).value_or("");
  return value.find_first_not_of("?. ") == std::string::npos ? "" : io::printable(pgn::trim(value));
}

}  // namespace warpmate
