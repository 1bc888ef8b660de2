// One row of CSV, built in a buffer of its own: appending each field to a string takes far longer.
#pragma once

#include <fmt/format.h>

#include <cstring>
#include <string>
#include <string_view>

#include "io/numbers.hpp"

namespace warpmate {

/// Whether a spreadsheet would take it for a formula, unless it gets a ' in front.
constexpr bool looks_like_formula(std::string_view text) {
  return text.starts_with('=') || text.starts_with('+') || text.starts_with('-') ||
         text.starts_with('@');
}

class CsvRow {
 public:
  /// For text that needs no quotes, and that no spreadsheet takes for a formula.
  void write_plain(std::string_view text) {
    if (text.empty()) return;
    char* const out = room_for(text.size());
    std::memcpy(out, text.data(), text.size());
    end_at(out + text.size());
  }
  /// For any text.
  void write_text(std::string_view text);
  template <typename Number>
  void write_number(Number number) {
    end_at(io::write_number(room_for(io::kLongestNumber), number));
  }
  void end_field() { bytes_.push_back(','); }

  /// After the last field has ended.
  void append_to(std::string& out) {
    bytes_[bytes_.size() - 1] = '\n';
    out.append(bytes_.data(), bytes_.size());
  }

 private:
  char* room_for(std::size_t count) {
    bytes_.reserve(bytes_.size() + count);
    return bytes_.end();
  }
  void end_at(const char* end) { bytes_.resize(end - bytes_.data()); }

  fmt::memory_buffer bytes_;
};

}  // namespace warpmate
