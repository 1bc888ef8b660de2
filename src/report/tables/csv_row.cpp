#include "report/tables/csv_row.hpp"

namespace warpmate {

void CsvRow::write_text(std::string_view text) {
  if (text.empty()) return;
  // No early exit, so that it compiles to vector code.
  unsigned char needs_quotes = 0;
  for (const unsigned char c : text) {
    needs_quotes |= static_cast<int>(c < ' ') | static_cast<int>(c == '"') |
                    static_cast<int>(c == ',') | static_cast<int>(c == ';') |
                    static_cast<int>(c == '\\');
  }
  const bool needs_guard = looks_like_formula(text);
  if (needs_quotes == 0 && !needs_guard) return write_plain(text);
  write_plain(needs_guard ? "\"'" : "\"");
  for (const char c : text) {
    if (c == '"') bytes_.push_back(c);
    bytes_.push_back(c);
  }
  bytes_.push_back('"');
}

}  // namespace warpmate
