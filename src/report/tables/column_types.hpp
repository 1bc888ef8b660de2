// What a column can hold, and how each type is written as CSV and as JSON.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "io/json_writer.hpp"
#include "report/tables/csv_row.hpp"

/// An empty text or optional is a value that does not exist.
namespace warpmate::column {

using Text = std::string_view;  // UTF-8
/// Text that we made, such as a FEN or the name of a motif. CSV need not quote it.
struct Word {
  explicit Word(Text value) : text(value) {}
  Text text;
};
/// Words that we made, with a blank between them. In memory they are a list.
struct Words : Word {
  using Word::Word;
};
using SmallInteger = std::optional<std::int16_t>;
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

/// For White's pawns, knights, bishops, rooks, queens and king, and then for Black's.
using Bitboards = std::array<std::uint64_t, 12>;

inline void write_csv(CsvRow& out, Text text) { out.write_text(text); }
inline void write_csv(CsvRow& out, Word word) { out.write_plain(word.text); }
void write_csv(CsvRow& out, TagValue value);
[[gnu::flatten]] inline void write_csv(CsvRow& out, const Decimal& number) {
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

}  // namespace warpmate::column
