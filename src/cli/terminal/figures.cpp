#include "cli/terminal/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace warpmate::cli {

std::string with_commas(std::uint64_t number) {
  std::string text = std::to_string(number);
  for (std::size_t at = text.size(); at > 3;) text.insert(at -= 3, 1, ',');
  return text;
}

std::string count_of(std::uint64_t number, std::string_view noun, std::string_view plural) {
  if (number != 1 && !plural.empty()) return fmt::format("{} {}", with_commas(number), plural);
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string duration_text(double seconds) {
  const auto tenths = std::llround(seconds * 10);
  const auto whole = tenths / 10;
  if (whole < 60) return fmt::format("{}.{} s", whole, tenths % 10);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string progress_text(double share, double seconds) {
  return fmt::format("{}%, {} left", static_cast<int>(100 * share),
                     duration_text(seconds * (1 - share) / share));
}

std::string Stopwatch::rate(std::uint64_t count, std::string_view plural) const {
  const double each_second = static_cast<double>(count) / std::max(seconds(), 1e-6);
  return fmt::format("{} {}/s", with_commas(static_cast<std::uint64_t>(each_second)), plural);
}

}  // namespace warpmate::cli
