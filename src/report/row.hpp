// One row of a table, as CSV or as a line of JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace warpmate {

/// CsvHeader writes the names of the fields instead of their values.
enum class RowFormat : std::uint8_t { Csv, CsvHeader, JsonLines };

/// By the suffix. Throws std::invalid_argument if it names no such format.
RowFormat row_format_of(const std::string& path);

/// An empty text or optional is a value that does not exist.
class TableRow {
 public:
  TableRow(std::string& out, RowFormat format) : out_(out), format_(format) {}

  /// Goes before the names that follow.
  void set_prefix(std::string_view prefix) { prefix_ = prefix; }

  /// `value` is UTF-8.
  void text(std::string_view name, std::string_view value);
  void integer(std::string_view name, std::optional<std::int64_t> value);
  /// With two decimals, so that it never loads as a whole number.
  void decimal(std::string_view name, std::optional<double> value);
  void end() { out_ += format_ == RowFormat::JsonLines ? "}\n" : "\n"; }

 private:
  /// Whether the value is still to be written.
  bool begin_field(std::string_view name, bool exists);

  std::string& out_;
  RowFormat format_;
  std::string_view prefix_;
  bool is_first_ = true;
};

}  // namespace warpmate
