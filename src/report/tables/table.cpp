#include "report/tables/table.hpp"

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

void column::write_csv(CsvRow& out, TagValue value) {
  const Text text = value.text;
  const bool has_sign = text.starts_with('+') || text.starts_with('-');
  if (has_sign && text.find_first_not_of("0123456789.", 1) == Text::npos) {
    out.write_plain(text);
  } else {
    out.write_text(text);
  }
}

}  // namespace warpmate
