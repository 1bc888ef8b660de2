#include "figures.hpp"

#include <algorithm>
#include <cmath>

namespace warpmate::cli {

std::string with_commas(std::uint64_t number) {
  std::string text = std::to_string(number);
  for (std::size_t at = text.size(); at > 3;) text.insert(at -= 3, 1, ',');
  return text;
}

std::string count_of(std::uint64_t number, std::string_view noun, std::string_view plural) {
  std::string text = with_commas(number) + ' ';
  if (number == 1) return text.append(noun);
  return plural.empty() ? text.append(noun) + 's' : text.append(plural);
}

std::string duration_text(double seconds) {
  const auto tenths = std::llround(seconds * 10);
  const auto whole = tenths / 10;
  if (whole < 60) return std::to_string(whole) + '.' + std::to_string(tenths % 10) + " s";
  if (whole < 3600) return std::to_string(whole / 60) + " min " + std::to_string(whole % 60) + " s";
  return std::to_string(whole / 3600) + " h " + std::to_string(whole / 60 % 60) + " min";
}

std::string progress_text(double share, double seconds) {
  return std::to_string(static_cast<int>(100 * share)) + "%, " +
         duration_text(seconds * (1 - share) / share) + " left";
}

std::string Stopwatch::rate(std::uint64_t count, std::string_view plural) const {
  const double each_second = static_cast<double>(count) / std::max(seconds(), 1e-6);
  return with_commas(static_cast<std::uint64_t>(each_second)) + ' ' + std::string(plural) + "/s";
}

}  // namespace warpmate::cli
