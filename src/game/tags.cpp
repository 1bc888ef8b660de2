#include "game/tags.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>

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

std::optional<TimeControl> time_control_of(const pgn::Game& game) {
  std::string_view text = value_of(game, "TimeControl");
  auto [seconds, sign] = take_number(text);
  // "40/7200" is moves and then seconds.
  if (sign == '/') std::tie(seconds, sign) = take_number(text);
  const int increment = sign == '+' ? take_number(text).first : 0;
  return seconds + increment > 0 ? std::optional(TimeControl{seconds, increment}) : std::nullopt;
}

std::string_view speed_of(const pgn::Game& game) {
  constexpr std::array kLeastSeconds{180, 480, 1500, 86'400};
  const std::optional<TimeControl> control = time_control_of(game);
  if (!control) return value_of(game, "TimeControl") == "-" ? kSpeeds.back() : "";
  return kSpeeds[std::ranges::upper_bound(kLeastSeconds,
                                          control->seconds + 40 * control->increment) -
                 kLeastSeconds.begin()];
}

}  // namespace warpmate
