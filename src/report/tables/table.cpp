#include "report/tables/table.hpp"

#include <charconv>
#include <memory>

#include <fmt/format.h>

#include <stdexcept>

#include "io/paths.hpp"

namespace warpmate {

RowFormat row_format_of(const std::string& path) {
  const std::string suffix = io::content_suffix(path);
  if (suffix == ".jsonl" || suffix == ".ndjson") return RowFormat::JsonLines;
  if (suffix == ".csv" || suffix.empty()) return RowFormat::Csv;
  throw std::invalid_argument(
      path + ": a table's name ends in .csv or .jsonl, and then perhaps .zst or .gz" +
      (suffix == ".parquet" ? "; the Python module writes Parquet" : ""));
}

void refuse_column(const std::string& name, const std::vector<std::string>& known) {
  throw std::invalid_argument(
      std::ranges::count(known, name) > 0
          ? fmt::format("the column {} is asked for twice", name)
          : fmt::format("there is no column {}; there are {}", name, fmt::join(known, ", ")));
}

namespace {

/// Such as "12", "0.5", "1e-05" or "inf", or nothing at all, as in the time control "-".
bool is_unsigned_number(std::string_view text) {
  if (text.find_first_not_of("0123456789.") == std::string_view::npos) return true;
  double number = 0;
  const char* const end = std::to_address(text.end());
  return text.front() != '-' && std::from_chars(&text.front(), end, number).ptr == end;
}

}  // namespace

void column::write_csv(CsvRow& out, TagValue value) {
  const Text text = value.text;
  const bool has_sign = text.starts_with('+') || text.starts_with('-');
  if (has_sign && is_unsigned_number(text.substr(1))) {
    out.write_plain(text);
  } else {
    out.write_text(text);
  }
}

}  // namespace warpmate
