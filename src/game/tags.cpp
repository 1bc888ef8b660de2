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
  const int rating = take_number(text).first;
  return rating > 0 ? std::optional(rating) : std::nullopt;
}

std::optional<Date> read_date(std::string_view text) {
  const int year = take_number(text).first;
  const int month = take_number(text).first;
  const int day = month > 0 ? take_number(text).first : 0;
  if (year < 1000 || year > 9999 || month > 12 || day > 31) return std::nullopt;
  const int first = 10'000 * year + 100 * month + day;
  return Date{first, first + (month == 0 ? 9999 : day == 0 ? 99 : 0)};
}

std::optional<Date> date_of(const pgn::Game& game) {
  const std::optional<Date> date = read_date(value_of(game, "Date"));
  return date ? date : read_date(value_of(game, "UTCDate"));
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

std::vector<std::string> words_of_name(std::string_view name) {
  std::vector<std::string> words;
  while (!name.empty()) {
    const std::size_t size = std::min(name.find_first_of(" ,."), name.size());
    if (size > 0) words.push_back(pgn::folded(name.substr(0, size)));
    name.remove_prefix(std::min(size + 1, name.size()));
  }
  return words;
}

}  // namespace warpmate
