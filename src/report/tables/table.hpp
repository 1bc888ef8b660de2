// A table is a list of columns. Its header, its CSV, its JSON and its packed
// columns all follow from that list.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "report/record_parts.hpp"
#include "report/tables/packed_columns.hpp"

namespace warpmate {

enum class RowFormat : std::uint8_t { Csv, JsonLines, Packed };

/// By the suffix. Throws std::invalid_argument if it names no such format.
RowFormat row_format_of(const std::string& path);

[[noreturn]] void refuse_column(const std::string& name, const std::vector<std::string>& known);

template <typename Row>
class Table {
 public:
  /// `value(row)` gives what a `Type` can be made from. It reads only those parts of a game's
  /// record.
  template <typename Type, typename Value>
  void add(std::string name, Value value, RecordParts needs = part::kAll) {
    add_packed<Type>(std::move(name), value, needs);
    Column& added = columns_.back();
    added.write_csv = [value](CsvRow& out, const Row& row) {
      column::write_csv(out, Type(value(row)));
    };
    added.write_json = [value](io::JsonWriter& json, const Row& row) {
      column::write_json(json, Type(value(row)));
    };
  }
  /// For a column that no file can have.
  template <typename Type, typename Value>
  void add_packed(std::string name, Value value, RecordParts needs) {
    constexpr PackedType kType = packed_type_of<Type>();
    const auto pack = [value](std::string& out, std::span<const Row> rows) {
      ColumnPacker packer(out, rows.size(), kType);
      for (const Row& row : rows) packer.add(Type(value(row)));
    };
    columns_.push_back({std::move(name), kType, needs, pack});
  }

  [[nodiscard]] RecordParts needs() const {
    RecordParts parts = part::kNone;
    for (const Column& each : columns_) parts |= each.needs;
    return parts;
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

  /// Keeps those, in that order. Throws std::invalid_argument unless each is one of its columns.
  void select(const std::vector<std::string>& wanted) {
    std::vector<Column> chosen;
    for (const std::string& name : wanted) {
      const auto found = std::ranges::find(columns_, name, &Column::name);
      if (found == columns_.end() || std::ranges::count(wanted, name) > 1)
        refuse_column(name, names());
      chosen.push_back(*found);
    }
    columns_ = std::move(chosen);
  }
  /// Keeps the columns that the sink wants, and tells it of them.
  void begin(TableSink& sink) {
    if (const auto wanted = sink.wanted_columns()) select(*wanted);
    std::vector<ColumnHeading> headings;
    headings.reserve(columns_.size());
    for (const Column& each : columns_) headings.push_back({each.name, each.type});
    sink.begin(std::move(headings));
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

  void write_rows(std::string& out, RowFormat format, std::span<const Row> rows) const {
    if (format == RowFormat::Packed) return pack(out, rows);
    for (const Row& row : rows) write_row(out, format, row);
  }

  void write_row(std::string& out, RowFormat format, const Row& row) const {
    if (format == RowFormat::Packed) return pack(out, {&row, 1});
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
    PackedType type;
    RecordParts needs;
    std::function<void(std::string&, std::span<const Row>)> pack;
    std::function<void(CsvRow&, const Row&)> write_csv{};
    std::function<void(io::JsonWriter&, const Row&)> write_json{};
  };

  void pack(std::string& out, std::span<const Row> rows) const {
    const auto count = static_cast<std::uint32_t>(rows.size());
    out.append(reinterpret_cast<const char*>(&count), sizeof count);
    for (const Column& each : columns_) each.pack(out, rows);
  }

  std::vector<Column> columns_;
};

}  // namespace warpmate
