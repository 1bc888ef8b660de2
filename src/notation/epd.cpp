#include "epd.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fields.hpp"
#include "notation/names.hpp"
#include "warpmate/notation/fen.hpp"

namespace warpmate {
namespace {

/// Takes the text up to the next semicolon outside quotes off the front of `line`, and with it.
std::string_view take_operation(std::string_view& line) {
  bool quoted = false;
  std::size_t length = 0;
  for (; length < line.size() && (quoted || line[length] != ';'); ++length) {
    if (line[length] == '"') quoted = !quoted;
  }
  const std::string_view operation = line.substr(0, length);
  line.remove_prefix(std::min(length + 1, line.size()));
  return operation;
}

/// Takes the next field if it is meant as a number; an opcode starts with a letter.
std::string_view take_counter(std::string_view& text, std::string_view otherwise) {
  std::string_view rest = text;
  const std::string_view field = take_field(rest);
  if (field.empty() || (!is_digit(field[0]) && field[0] != '-')) return otherwise;
  text = rest;
  return field;
}

bool take_word(std::string_view& text, std::string_view word) {
  std::string_view rest = text;
  if (take_field(rest) != word) return false;
  text = rest;
  return true;
}

}  // namespace

EpdLine split_epd(std::string_view line) {
  const char* const end = line.data() + line.size();
  std::string_view operation = take_operation(line);
  take_word(operation, "position");
  take_word(operation, "fen");
  std::string_view start = kStartFen;
  std::string_view& fields = take_word(operation, "startpos") ? start : operation;
  EpdLine parts;
  for (int count = 0; count < 4; ++count) {
    const std::string_view field = take_field(fields);
    if (field.empty()) return parts;
    (parts.fen += field) += ' ';
  }
  std::string_view clock = take_counter(fields, "0");
  std::string_view number = take_counter(fields, "1");
  for (; !operation.empty() || !line.empty(); operation = take_operation(line)) {
    const std::string_view opcode = take_field(operation);
    if (opcode.empty()) continue;
    parts.operations.push_back({opcode, operation, operation.data() + operation.size() != end});
    if (opcode == "hmvc") clock = take_counter(operation, "?");
    if (opcode == "fmvn") number = take_counter(operation, "?");
  }
  parts.fen += fmt::format("{} {}", clock, number);
  return parts;
}

bool is_remark(std::string_view text) {
  const std::string_view word = take_field(text);
  return word.starts_with('#') || word.starts_with("//");
}

ParsedFen parse_epd(std::string_view line, CastlingRules rules) {
  return parse_fen(split_epd(line).fen, rules);
}

}  // namespace warpmate
