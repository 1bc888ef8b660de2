// A table is a list of columns. Its header, its CSV and its JSON all follow from that list.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/json_writer.hpp"
#include "report/tables/csv_row.hpp"

namespace warpmate {

enum class RowFormat : std::uint8_t { Csv, JsonLines };

/// By the suffix. Throws std::invalid_argument if it names no such format.
RowFormat row_format_of(const std::string& path);

/// The types of columns. An empty text or optional is a value that does not exist.
namespace column {
using Text = std::string_view;  // UTF-8
/// Text that we made, such as a FEN or the name of a motif. CSV need not quote it.
struct Word {
  explicit Word(Text value) : text(value) {}
  Text text;
};
using Integer = std::optional<std::int64_t>;
/// With two decimals.
struct Decimal {
  explicit Decimal(std::optional<double> number) : value(number) {}
  std::optional<double> value;
};
/// With decimals only where it needs them.
using Number = std::optional<double>;
/// Text that may be a number with a sign, as a change of rating is.
struct TagValue {
  explicit TagValue(Text value) : text(value) {}
  Text text;
};

inline void write_csv(CsvRow& out, Text text) { out.write_text(text); }
inline void write_csv(CsvRow& out, Word word) { out.write_plain(word.text); }
void write_csv(CsvRow& out, TagValue value);
inline void write_csv(CsvRow& out, const Decimal& number) {
  if (number.value) out.write_number(io::Decimal{*number.value, 2});
}
template <typename Value>
void write_csv(CsvRow& out, const std::optional<Value>& number) {
  if (number) out.write_number(*number);
}

template <std::same_as<bool> Flag>
void write_csv(CsvRow& out, Flag flag) {
  out.write_plain(flag ? "true" : "false");
}

template <std::same_as<bool> Flag>
void write_json(io::JsonWriter& json, Flag flag) {
  json.value(flag);
}
inline void write_json(io::JsonWriter& json, Text text) {
  text.empty() ? json.value(std::nullopt) : json.value(text);
}
inline void write_json(io::JsonWriter& json, Word word) { write_json(json, word.text); }
inline void write_json(io::JsonWriter& json, TagValue value) { write_json(json, value.text); }
inline void write_json(io::JsonWriter& json, const Decimal& number) {
  number.value ? json.value(io::Decimal{*number.value, 2}) : json.value(std::nullopt);
}
template <typename Value>
void write_json(io::JsonWriter& json, const std::optional<Value>& number) {
  json.value(number);
}
}  // namespace column

template <typename Row>
class Table {
 public:
  /// `value(row)` gives what a `Type` can be made from.
  template <typename Type, typename Value>
  void add(std::string name, Value value) {
    columns_.push_back(
        {std::move(name),
         [value](CsvRow& out, const Row& row) { column::write_csv(out, Type(value(row))); },
         [value](io::JsonWriter& json, const Row& row) {
           column::write_json(json, Type(value(row)));
         }});
  }

  [[nodiscard]] bool has_column(std::string_view name) const {
    return std::ranges::count(columns_, name, &Column::name) > 0;
  }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all;
    all.reserve(columns_.size());
    for (const Column& each : columns_) all.push_back(each.name);
    return all;
  }
  void keep_only(const std::vector<std::string>& kept) {
    std::erase_if(columns_,
                  [&](const Column& each) { return std::ranges::count(kept, each.name) == 0; });
  }

  /// What a file begins with.
  [[nodiscard]] std::string header(RowFormat format) const {
    std::string line;
    if (format != RowFormat::Csv) return line;
    CsvRow csv;
    for (const Column& each : columns_) {
      csv.write_text(each.name);
      csv.end_field();
    }
    csv.append_to(line);
    return line;
  }

  void write_row(std::string& out, RowFormat format, const Row& row) const {
    if (format == RowFormat::Csv) {
      CsvRow csv;
      for (const Column& each : columns_) {
        each.write_csv(csv, row);
        csv.end_field();
      }
      return csv.append_to(out);
    }
    io::JsonWriter json(out);
    json.begin_object();
    write_fields(json, row);
    json.end_object();
    out += '\n';
  }

  /// Into an object that has begun.
  void write_fields(io::JsonWriter& json, const Row& row) const {
    for (const Column& each : columns_) each.write_json(json.key(each.name), row);
  }

 private:
  struct Column {
    std::string name;
    std::function<void(CsvRow&, const Row&)> write_csv;
    std::function<void(io::JsonWriter&, const Row&)> write_json;
  };

  std::vector<Column> columns_;
};

}  // namespace warpmate
