#include "select/sort_order.hpp"

#include <algorithm>

#include "game/facts/tags.hpp"
#include "notation/names.hpp"
#include "select/criteria.hpp"

namespace warpmate {
namespace {

std::string reversed_order(std::string bytes) {
  for (char& byte : bytes) byte = static_cast<char>(~byte);
  return bytes;
}

/// Each run of digits gets its length in front, so that round 1.9 comes before 1.10.
std::string with_numbers_in_order(std::string_view text) {
  constexpr std::size_t kMostDigits = 250;
  std::string bytes;
  while (!text.empty()) {
    std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
    bytes += digits.empty() ? text.front() : '0';
    text.remove_prefix(std::max<std::size_t>(digits.size(), 1));
    if (digits.empty()) continue;
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
    (bytes += static_cast<char>(std::min(digits.size(), kMostDigits))) += digits;
  }
  return bytes;
}

/// A whole number may have a sign, as a change of rating does.
std::string in_order(std::string_view text) {
  const bool is_signed = text.size() > 1 && (text[0] == '+' || text[0] == '-') &&
                         std::ranges::all_of(text.substr(1), is_digit);
  if (!is_signed) return with_numbers_in_order(text);
  const std::string size = with_numbers_in_order(text.substr(1));
  return text[0] == '+' ? size : '\1' + reversed_order(size);
}

/// Twice the mean of those that are known.
std::optional<int> sum_of_ratings(const pgn::Game& game) {
  const std::optional<int> white = rating_of(game, Color::White);
  const std::optional<int> black = rating_of(game, Color::Black);
  if (!white && !black) return std::nullopt;
  return (white ? *white : *black) + (black ? *black : *white);
}

/// Empty if the game has none.
std::string value_to_sort_by(const CheckedGame& game, std::string_view key) {
  const pgn::Game& tags = game.written;
  const auto is = [&](std::string_view name) { return pgn::same_name(key, name); };
  const auto text_of = [](std::optional<int> number) {
    return number ? std::to_string(*number) : "";
  };
  if (is("date")) {
    const std::optional<Date> date = date_of(tags);
    return date ? std::to_string(date->first) : "";
  }
  if (is("plies")) return game.status == GameStatus::Ok ? std::to_string(game.moves.size()) : "";
  if (is("rating")) return text_of(sum_of_ratings(tags));
  if (is("WhiteElo") || is("BlackElo")) return text_of(read_rating(known_value(tags, key)));
  if (is("White") || is("Black")) return PlayerName(tag_or_year(tags, key)).key();
  const std::string value = tag_or_year(tags, key);
  return value == "-" ? "" : without_case_or_accents(value);
}

}  // namespace

SortOrder::SortOrder(std::string_view keys) {
  for (std::size_t at = 0; at <= keys.size();) {
    const std::size_t end = std::min(keys.find(',', at), keys.size());
    const std::string_view key = pgn::trim(keys.substr(at, end - at));
    Field& field = fields_.emplace_back();
    field.falls = key.starts_with('-');
    field.name = key.substr(field.falls ? 1 : 0);
    if (!pgn::is_tag_name(field.name) || field.name.starts_with('-'))
      refuse_value("--sort", keys, "date, rating, plies or names of tags, such as Event,-date");
    at = end + 1;
  }
}

std::string SortOrder::rank_of(const CheckedGame& game) const {
  std::string rank;
  for (const Field& field : fields_) {
    const std::string value = value_to_sort_by(game, field.name);
    rank += value.empty() ? '1' : '0';
    if (value.empty()) continue;
    if (!field.was_found) field.was_found = true;
    // Its end comes before any text, so that the next key cannot decide between "Li" and "Lim".
    const std::string bytes = in_order(value) + '\0';
    rank += field.falls ? reversed_order(bytes) : bytes;
  }
  return rank;
}

std::vector<std::string> SortOrder::idle_keys() const {
  std::vector<std::string> names;
  for (const Field& field : fields_) {
    if (!field.was_found) names.push_back(field.name);
  }
  return names;
}

}  // namespace warpmate
