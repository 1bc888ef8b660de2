#include "io/json_writer.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

namespace warpmate::io {

void append_number(std::string& out, std::int64_t number) {
  std::array<char, 24> digits;
  out.append(digits.data(),
             std::to_chars(digits.begin(), digits.end(), number).ptr - digits.data());
}

/// In whole numbers, which is several times as fast as printing a double.
void append_number(std::string& out, Decimal number) {
  constexpr std::array kScales{1, 10, 100, 1000};
  std::int64_t rest = std::llround(kScales[number.decimals] * std::abs(number.value));
  std::array<char, 32> digits;
  char* first = digits.end();
  for (int place = 0; place <= number.decimals || rest > 0; ++place, rest /= 10) {
    if (place == number.decimals) *--first = '.';
    *--first = static_cast<char>('0' + rest % 10);
  }
  if (number.value < 0) *--first = '-';
  out.append(first, digits.end() - first);
}

void append_number(std::string& out, double number) { out += fmt::to_string(number); }

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  out_ += ':';
  follows_value_ = false;
  return *this;
}

void JsonWriter::value(std::string_view text) {
  // No early exit, so that it compiles to vector code.
  unsigned char needs_care = 0;
  for (const signed char c : text) {
    needs_care |= static_cast<int>(c < ' ') | static_cast<int>(c == '"') |
                  static_cast<int>(c == '\\') | static_cast<int>(c == '<');
  }
  if (needs_care == 0) {
    ((separated() += '"') += text) += '"';
    return;
  }
  separated();
  for (const char c :
       nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
    c == '<' && place_ == Place::Script ? out_ += "\\u003c" : out_ += c;
  }
}

void JsonWriter::value(Decimal number) {
  append_number(separated(), number);
  for (int left = number.decimals; place_ == Place::Script && left > 1 && out_.back() == '0';
       --left)
    out_.pop_back();
}

}  // namespace warpmate::io
