// The evals and clocks that chess sites write after every move, read without the general parsers.
// A property test holds the two ways to the same results.
#pragma once

#include <cstring>
#include <optional>
#include <string_view>

#include "notation/names.hpp"

namespace warpmate {

/// A comment such as " [%eval -0.35] [%clk 0:04:47] ", in which either command may be missing.
class PlainCommands {
 public:
  explicit PlainCommands(std::string_view comment) : rest_(comment) {
    take(" ");
    is_plain =
        (!take("[%eval ") || read_eval()) && (!take("[%clk ") || read_clock()) && rest_.empty();
  }

  bool is_plain;  // otherwise the others mean nothing
  std::optional<int> centipawns, seconds;

 private:
  template <std::size_t Size>
  bool take(const char (&text)[Size]) {  // NOLINT(modernize-avoid-c-arrays)
    if (rest_.size() < Size - 1 || std::memcmp(&rest_.front(), text, Size - 1) != 0) return false;
    rest_.remove_prefix(Size - 1);
    return true;
  }

  /// Appends the next character to `number`, if it is a digit.
  bool take_digit(int& number, int base = 10) {
    if (rest_.empty() || !is_digit(rest_.front())) return false;
    number = base * number + (rest_.front() - '0');
    rest_.remove_prefix(1);
    return true;
  }

  bool take_end() { return take("] ") || take("]"); }

  bool read_eval() {
    // Without a branch, which could not be predicted.
    const int is_negative = static_cast<int>(!rest_.empty() && rest_.front() == '-');
    rest_.remove_prefix(is_negative);
    int size = 0;
    if (!take_digit(size)) return false;
    take_digit(size);
    if (!take(".") || !take_digit(size)) return false;
    if (!take_digit(size)) size *= 10;
    centipawns = (1 - 2 * is_negative) * size;
    return take_end();
  }

  bool read_clock() {
    int time = 0;
    const auto take_field = [&] { return take(":") && take_digit(time, 6) && take_digit(time); };
    if (!take_digit(time) || !take_field() || !take_field()) return false;
    seconds = time;
    return take_end();
  }

  std::string_view rest_;
};

}  // namespace warpmate
