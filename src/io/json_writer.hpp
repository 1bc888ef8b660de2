// Writes JSON straight into a text. It is the writer of all the JSON that we put out: building a
// document first would take many times as long.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>

#include "io/numbers.hpp"

namespace warpmate::io {

/// The caller pairs each beginning with its end, and gives each value in an object a key.
class JsonWriter {
 public:
  /// In a Script, each < is escaped so that no text can end it, and spare zeros are left out.
  enum class Place : std::uint8_t { File, Script };

  explicit JsonWriter(std::string& out, Place place = Place::File) : out_(out), place_(place) {}

  void begin_object() { begin('{'); }
  void end_object() { end('}'); }
  void begin_array() { begin('['); }
  void end_array() { end(']'); }
  JsonWriter& key(std::string_view name);

  /// Bytes that are not UTF-8 become U+FFFD.
  void value(std::string_view text);
  void value(Decimal number);
  void value(double number) { append_number(separated(), number); }
  void value(std::nullopt_t /*nothing*/) { raw("null"); }
  template <std::integral Number>
  void value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      raw(number ? "true" : "false");
    } else {
      append_number(separated(), static_cast<std::int64_t>(number));
    }
  }
  template <typename Value>
  void value(const std::optional<Value>& known) {
    known ? value(*known) : value(std::nullopt);
  }
  template <std::ranges::range List>
    requires(!std::convertible_to<List, std::string_view>)
  void value(const List& list) {
    begin_array();
    for (const auto& item : list) value(item);
    end_array();
  }
  /// For text that is JSON already.
  void raw(std::string_view json) { separated() += json; }

  template <typename Value>
  void field(std::string_view name, const Value& content) {
    key(name).value(content);
  }
  /// Null unless it exists.
  template <typename Value>
  void field_if(bool exists, std::string_view name, const Value& content) {
    exists ? field(name, content) : field(name, std::nullopt);
  }

 private:
  std::string& separated() {
    if (follows_value_) out_ += ',';
    follows_value_ = true;
    return out_;
  }
  void begin(char bracket) {
    separated() += bracket;
    follows_value_ = false;
  }
  void end(char bracket) {
    out_ += bracket;
    follows_value_ = true;
  }

  std::string& out_;
  Place place_;
  bool follows_value_ = false;
};

}  // namespace warpmate::io
