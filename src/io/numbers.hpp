// JSON's forms of numbers, which suit CSV too.
#pragma once

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>

namespace warpmate::io {

/// A number with so many decimals, from 1 to 3, so that it never loads as a whole number.
struct Decimal {
  double value;
  int decimals;
};

inline constexpr std::size_t kLongestNumber = 32;

/// As std::llround, which is a call into the C library, for numbers below 2^52.
inline std::int64_t rounded(double number) {
  const auto whole = static_cast<std::int64_t>(number);
  const double rest = number - static_cast<double>(whole);
  return whole + static_cast<int>(rest >= 0.5) - static_cast<int>(rest <= -0.5);
}

// Each writes at `out`, which has room for kLongestNumber, and returns the end of its text.

inline char* write_number(char* out, std::int64_t number) {
  constexpr int kLongestInteger = 20;
  return std::to_chars(out, out + kLongestInteger, number).ptr;
}

/// In whole numbers, which is several times as fast as printing a double.
inline char* write_number(char* out, Decimal number) {
  static constexpr std::array kScales{1, 10, 100, 1000};
  const int scale = kScales[number.decimals];
  const std::int64_t scaled = rounded(scale * std::abs(number.value));
  if (number.value < 0) *out++ = '-';
  out = write_number(out, scaled / scale);
  *out++ = '.';
  for (std::int64_t place = number.decimals - 1, rest = scaled % scale; place >= 0;
       --place, rest /= 10)
    out[place] = static_cast<char>('0' + rest % 10);
  return out + number.decimals;
}

/// With as few decimals as it needs.
inline char* write_number(char* out, double number) { return fmt::format_to(out, "{}", number); }

template <typename Number>
void append_number(std::string& out, Number number) {
  std::array<char, kLongestNumber> text;
  out.append(text.data(), write_number(text.data(), number) - text.data());
}

}  // namespace warpmate::io
