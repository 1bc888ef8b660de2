#include "report/row.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "io/paths.hpp"

namespace warpmate {
namespace {

void append_number(std::string& out, std::int64_t number) {
  std::array<char, 24> digits;
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void append_csv(std::string& out, std::string_view text, bool is_plain) {
  // A spreadsheet would take it for a formula.
  const bool needs_guard =
      text.front() == '=' || text.front() == '+' || text.front() == '-' || text.front() == '@';
  if (is_plain && !needs_guard) {
    out += text;
    return;
  }
  out += needs_guard ? "\"'" : "\"";
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

}  // namespace

RowFormat row_format_of(const std::string& path) {
  const std::string suffix = io::content_suffix(path);
  if (suffix == ".jsonl" || suffix == ".ndjson") return RowFormat::JsonLines;
  if (suffix == ".csv" || suffix.empty()) return RowFormat::Csv;
  throw std::invalid_argument(
      path + ": a table's name ends in .csv or .jsonl, and then perhaps .zst or .gz");
}

bool TableRow::begin_field(std::string_view name, bool exists) {
  if (!is_first_) out_ += ',';
  if (format_ == RowFormat::JsonLines) {
    out_.append(is_first_ ? "{\"" : "\"")
        .append(prefix_)
        .append(name)
        .append(exists ? "\":" : "\":null");
  }
  if (format_ == RowFormat::CsvHeader) out_.append(prefix_).append(name);
  is_first_ = false;
  return exists && format_ != RowFormat::CsvHeader;
}

void TableRow::text(std::string_view name, std::string_view value) {
  if (!begin_field(name, !value.empty())) return;
  // No early exit, so that it compiles to vector code.
  unsigned char awkward = 0;
  for (const unsigned char c : value)
    awkward |= static_cast<int>(c < ' ') | static_cast<int>(c == '"') | static_cast<int>(c == ',') |
               static_cast<int>(c == ';') | static_cast<int>(c == '\\');
  if (format_ == RowFormat::Csv) return append_csv(out_, value, awkward == 0);
  if (awkward == 0) {
    out_.append(1, '"').append(value) += '"';
  } else {
    out_ += nlohmann::json(value).dump();
  }
}

void TableRow::integer(std::string_view name, std::optional<std::int64_t> value) {
  if (begin_field(name, value.has_value())) append_number(out_, *value);
}

void TableRow::decimal(std::string_view name, std::optional<double> value) {
  if (!begin_field(name, value.has_value())) return;
  const std::int64_t hundredths = std::llround(100 * std::abs(*value));
  if (*value < 0) out_ += '-';
  append_number(out_, hundredths / 100);
  out_ += {'.', static_cast<char>('0' + hundredths / 10 % 10),
           static_cast<char>('0' + hundredths % 10)};
}

}  // namespace warpmate
