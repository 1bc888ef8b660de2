// A table's rows in binary, column by column, on their way to a caller in the same process.
//
// A block is its number of rows, as 4 bytes, and then each column: a byte for each row that says
// whether the value exists, the values, and for text the bytes whose lengths those values are.
#pragma once

#include <cmath>
#include <cstring>
#include <string>
#include <vector>

#include "report/tables/column_types.hpp"

namespace warpmate {

enum class PackedType : std::uint8_t {
  Text,
  Words,
  SmallInteger,
  Integer,
  Number,
  Flag,
  Squares,
  Bitboards
};

/// Of one value, or of a text's length.
constexpr std::size_t width_of(PackedType type) {
  constexpr std::array<std::size_t, 8> kWidths{4, 4, 2, 8, 8, 1, 8, sizeof(column::Bitboards)};
  return kWidths[static_cast<std::size_t>(type)];
}

template <typename Type>
constexpr PackedType packed_type_of() {
  using namespace column;
  if (std::same_as<Type, Words>) return PackedType::Words;
  if (std::same_as<Type, SmallInteger>) return PackedType::SmallInteger;
  if (std::same_as<Type, Integer>) return PackedType::Integer;
  if (std::same_as<Type, Number> || std::same_as<Type, Decimal>) return PackedType::Number;
  if (std::same_as<Type, bool>) return PackedType::Flag;
  if (std::same_as<Type, std::uint64_t>) return PackedType::Squares;
  return std::same_as<Type, Bitboards> ? PackedType::Bitboards : PackedType::Text;
}

struct ColumnHeading {
  std::string name;
  PackedType type;
};

/// Takes the place of a table's file.
class TableSink {
 public:
  virtual ~TableSink() = default;

  /// The columns that it wants, in its order. Nothing stands for those that a file would have.
  [[nodiscard]] virtual std::optional<std::vector<std::string>> wanted_columns() const = 0;
  virtual void begin(std::vector<ColumnHeading> headings) = 0;
  /// Any number of whole blocks. It may wait, and throws Cancelled after a stop.
  virtual void write(std::string_view blocks) = 0;
};

/// Adds one column to the block at the end of `out`.
class ColumnPacker {
 public:
  ColumnPacker(std::string& out, std::size_t rows, PackedType type)
      : out_(out), flag_(out.size()), value_(flag_ + rows) {
    out.resize(value_ + rows * width_of(type));
  }

  void add(column::Text text) {
    put(!text.empty(), static_cast<std::uint32_t>(text.size()));
    out_ += text;
  }
  void add(column::Word word) { add(word.text); }
  void add(column::TagValue value) { add(value.text); }
  /// Rounded as in a file.
  void add(const column::Decimal& number) {
    put(number.value.has_value(),
        static_cast<double>(io::rounded(100 * number.value.value_or(0))) / 100);
  }
  template <typename Value>
  void add(const std::optional<Value>& number) {
    put(number.has_value(), number.value_or(0));
  }
  template <std::integral Value>
  void add(Value value) {
    put(true, value);
  }
  void add(const column::Bitboards& boards) { put(true, boards); }

 private:
  template <typename Value>
  void put(bool exists, const Value& value) {
    char* const bytes = out_.data();
    bytes[flag_++] = static_cast<char>(exists);
    std::memcpy(bytes + value_, &value, sizeof value);
    value_ += sizeof value;
  }

  std::string& out_;
  std::size_t flag_, value_;  // where the next of each goes
};

}  // namespace warpmate
