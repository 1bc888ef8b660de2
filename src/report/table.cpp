#include "report/table.hpp"

#include <stdexcept>

#include "io/paths.hpp"

namespace warpmate {

RowFormat row_format_of(const std::string& path) {
  const std::string suffix = io::content_suffix(path);
  if (suffix == ".jsonl" || suffix == ".ndjson") return RowFormat::JsonLines;
  if (suffix == ".csv" || suffix.empty()) return RowFormat::Csv;
  throw std::invalid_argument(
      path + ": a table's name ends in .csv or .jsonl, and then perhaps .zst or .gz");
}

void column::write_csv(std::string& out, Text text) {
  if (text.empty()) return;
  // No early exit, so that it compiles to vector code.
  unsigned char needs_quotes = 0;
  for (const unsigned char c : text) {
    needs_quotes |= static_cast<int>(c < ' ') | static_cast<int>(c == '"') |
                    static_cast<int>(c == ',') | static_cast<int>(c == ';') |
                    static_cast<int>(c == '\\');
  }
  // A spreadsheet would take it for a formula.
  const bool needs_guard =
      text.front() == '=' || text.front() == '+' || text.front() == '-' || text.front() == '@';
  if (needs_quotes == 0 && !needs_guard) {
    out += text;
    return;
  }
  out += needs_guard ? "\"'" : "\"";
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

void column::write_csv(std::string& out, TagValue value) {
  const Text text = value.text;
  const bool has_sign = text.starts_with('+') || text.starts_with('-');
  if (has_sign && text.find_first_not_of("0123456789.", 1) == Text::npos) {
    out += text;
  } else {
    write_csv(out, text);
  }
}

}  // namespace warpmate
