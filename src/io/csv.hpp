// Reads CSV as programs and spreadsheets write it: with commas, semicolons or tabs, and perhaps
// with a title above its header.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/stream.hpp"

namespace warpmate::io {

struct CsvHeader {
  std::vector<std::string> names;
  std::vector<std::size_t> places;  // of the columns that were sought
  char separator;
  std::size_t end;  // in the text
};

/// The first line of `text` that has all these columns, whose names are in lower case here and in
/// any case there.
std::optional<CsvHeader> find_csv_header(std::string_view text,
                                         std::span<const std::string_view> sought);

class CsvReader {
 public:
  /// Throws std::runtime_error, naming the file, unless it has those columns.
  CsvReader(Source& source, std::string name, std::span<const std::string_view> sought);

  [[nodiscard]] const CsvHeader& header() const { return header_; }
  /// A cell for each column, or nothing at the end. Blank lines are passed over, and so are the
  /// empty rows that a spreadsheet leaves after the last value.
  /// Throws for a row that has too many cells, or a quote that never ends.
  std::optional<std::vector<std::string>> next();
  /// Where the last row began, from 1.
  [[nodiscard]] std::uint64_t line() const { return line_; }
  /// How many bytes have been passed.
  [[nodiscard]] std::uint64_t offset() const { return offset_; }

 private:
  void fill();
  bool has_more_values();
  void pass(std::size_t size);
  [[noreturn]] void refuse(std::string_view cause) const;

  Source& source_;
  std::string name_;
  CsvHeader header_;
  std::string buffer_;
  std::size_t begin_ = 0;
  bool has_ended_ = false;
  std::uint64_t line_ = 0, next_line_ = 1, offset_ = 0, empty_until_ = 0;
};

}  // namespace warpmate::io
