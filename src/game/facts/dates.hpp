// Dates, in the forms that tags hold them.
#pragma once

#include <optional>
#include <string_view>

#include "pgn/game.hpp"

namespace warpmate {

/// The days that a date may stand for, as numbers of the form YYYYMMDD.
struct Date {
  int first;
  int last;
};

/// Reads 2023.11.14, 20231114, 25.07.2023, 07/25/2023 and Tue Nov 14 2023, with or without a time.
/// It needs a year of four digits. Where day and month could be swapped, it gives the whole year.
std::optional<Date> read_date(std::string_view text);

/// By `Date`, or else by `UTCDate`.
std::optional<Date> date_of(const pgn::Game& game);

}  // namespace warpmate
