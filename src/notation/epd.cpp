#include <algorithm>

#include "fields.hpp"
#include "warpmate/notation/fen.hpp"
#include "warpmate/notation/names.hpp"

namespace warpmate {
namespace {

/// Takes the text up to the next semicolon outside quotes off the front of `line`.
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

}  // namespace

ParsedFen parse_epd(std::string_view line, CastlingRules rules) {
  std::string_view operation = take_operation(line);
  std::string fen;
  for (int count = 0; count < 4; ++count) {
    const std::string_view field = take_field(operation);
    if (field.empty()) return parse_fen(fen, rules);
    fen.append(field) += ' ';
  }
  std::string_view clock = take_counter(operation, "0");
  std::string_view number = take_counter(operation, "1");
  for (; !operation.empty() || !line.empty(); operation = take_operation(line)) {
    const std::string_view opcode = take_field(operation);
    if (opcode == "hmvc") clock = take_counter(operation, "?");
    if (opcode == "fmvn") number = take_counter(operation, "?");
  }
  return parse_fen(fen.append(clock).append(" ").append(number), rules);
}

}  // namespace warpmate
