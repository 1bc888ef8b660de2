#include "game/facts/dates.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>
#include <string>

#include "notation/names.hpp"
#include "pgn/text.hpp"

namespace warpmate {
namespace {

bool is_year(int number) { return number >= 1000 && number <= 9999; }
bool is_letter(char c) { return lower_case(c) != upper_case(c) || (c & 0x80) != 0; }

/// From 1, for an English name or three letters or more of it. Otherwise 0.
int month_named(std::string_view word) {
  constexpr auto kMonths = std::to_array<std::string_view>(
      {"january", "february", "march", "april", "may", "june", "july", "august", "september",
       "october", "november", "december"});
  if (word.size() < 3) return 0;
  const auto* const month = std::ranges::find_if(
      kMonths,
      [start = pgn::folded(word)](std::string_view name) { return name.starts_with(start); });
  return month == kMonths.end() ? 0 : static_cast<int>(month - kMonths.begin()) + 1;
}

/// What a date is made of, without its time of day and its zone.
struct Parts {
  explicit Parts(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
      const auto in_number = [](char c) { return is_digit(c) || c == '?' || c == ':'; };
      const std::string_view rest = text.substr(at);
      const std::string_view number(rest.begin(), std::ranges::find_if_not(rest, in_number));
      const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_letter));
      const bool is_time = number.find(':') != std::string_view::npos && !is_year(value_of(number));
      if (!number.empty() && !is_time && (at == 0 || text[at - 1] != '+')) add(number);
      if (const int named = month_named(word); named > 0) {
        month = named;
        ++month_names;
      }
      at += std::max({number.size(), word.size(), std::size_t{1}});
    }
  }

  /// 0 where a digit is unknown.
  static int value_of(std::string_view number) {
    int value = 0;
    if (number.find('?') == std::string_view::npos)
      std::from_chars(number.begin(), number.end(), value);
    return value;
  }

  void add(std::string_view number) {
    const int value = value_of(number);
    if (count == 0 && number.size() == 8) {
      numbers = {value / 10'000, value / 100 % 100, value % 100};
      // In 25072023 a century stands where the month would.
      const std::array year_last{value / 1'000'000, value / 10'000 % 100, value % 10'000};
      const auto [low, high] = std::minmax(year_last[0], year_last[1]);
      if (numbers[1] >= 18 && numbers[1] <= 20 && low <= 12 && high <= 31) numbers = year_last;
      count = numbers.size();
    } else if (count < numbers.size()) {
      numbers[count++] = value;
    }
  }

  std::array<int, 3> numbers{};
  std::size_t count = 0;
  int month = 0;
  int month_names = 0;
};

Date date_from(int year, int month, int day) {
  if (month > 12 || day > 31) month = 0;
  const int first = 10'000 * year + (month == 0 ? 0 : 100 * month + day);
  return {first, first + (month == 0 ? 9999 : day == 0 ? 99 : 0)};
}

}  // namespace

std::optional<Date> read_date(std::string_view text) {
  const Parts parts(text);
  const auto* const year = std::ranges::find_if(parts.numbers, is_year);
  if (year == parts.numbers.end()) return std::nullopt;
  const auto [first, second, third] = parts.numbers;
  const bool starts_with_year = year == parts.numbers.begin();
  if (parts.month_names == 1) {
    // "14-16 Nov 2023" names no one day.
    const int day = starts_with_year ? second : year == &parts.numbers[1] ? first : 0;
    return date_from(*year, parts.month, day);
  }
  if (starts_with_year) return date_from(*year, second, third);
  // A word beside the number may be the month's name in another language.
  if (year == &parts.numbers[1])
    return date_from(*year, std::ranges::any_of(text, is_letter) ? 0 : first, 0);
  if (std::ranges::any_of(text.substr(0, text.find(std::to_string(*year))), is_letter) ||
      (std::max(first, second) <= 12 && first != second)) {
    return date_from(*year, 0, 0);
  }
  return date_from(*year, std::min(first, second), std::max(first, second));
}

std::optional<Date> date_of(const pgn::Game& game) {
  for (const std::string_view name : {"Date", "UTCDate"}) {
    const pgn::Tag* const tag = game.find_tag(name);
    if (const std::optional<Date> date = tag != nullptr ? read_date(tag->value) : std::nullopt)
      return date;
  }
  return std::nullopt;
}

}  // namespace warpmate
