// Entries of {fen, depth, nodes}, of {FEN, depths}, or of {position_fen, results}.
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "perft/count_text.hpp"
#include "perft/suite.hpp"
#include "warpmate/chess/movegen.hpp"

namespace warpmate {
namespace {

using Json = nlohmann::json;

/// A number past 64 bits is read as a fraction, and then refused; as a string it is exact.
std::string text_of(const Json& value) {
  if (value.is_number()) return value.dump();
  return value.is_string() ? value.get<std::string>() : "";
}

const Json& member(const Json& entry, std::initializer_list<const char*> names) {
  static const Json nothing;
  for (const char* name : names) {
    if (entry.contains(name)) return entry[name];
  }
  return nothing;
}

void read_count_of(const Json& entry, SuiteRow& row) {
  row.add_count(text_of(member(entry, {"depth"})), text_of(member(entry, {"nodes"})));
}

/// Where the keys start at 0 and that count is not depth 0's, they stand for one ply more.
void read_depths(const Json& depths, SuiteRow& row) {
  const bool from_zero =
      depths.is_array() ||
      (depths.contains("0") && (text_of(depths["0"]) != "1" || MoveList(row.position).size() == 1));
  for (const auto& [key, count] : depths.items()) {
    const std::optional<Count> depth = read_count(key);
    row.add_count(depth && from_zero ? digits_of(*depth + 1) : key, text_of(count));
  }
}

SuiteRow read_entry(const Json& entry, std::size_t number) {
  SuiteRow row;
  row.line = number;
  const Json& fen = member(entry, {"fen", "FEN", "position_fen"});
  if (!fen.is_string()) row.fail("the entry has no `fen`");
  row.read_position(text_of(fen));
  if (!row.error.empty()) return row;
  if (entry.contains("depth") || entry.contains("nodes")) read_count_of(entry, row);
  for (const Json& result : member(entry, {"results"})) read_count_of(result, row);
  read_depths(member(entry, {"depths"}), row);
  return row;
}

}  // namespace

std::vector<SuiteRow> read_json_suite(std::string_view text) {
  Json all;
  try {
    all = Json::parse(text);
  } catch (const Json::exception& error) {
    throw std::runtime_error(std::string("not valid JSON: ") + error.what());
  }
  if (!all.is_array()) return {read_entry(all, 1)};
  std::vector<SuiteRow> rows;
  for (const Json& entry : all) rows.push_back(read_entry(entry, rows.size() + 1));
  return rows;
}

}  // namespace warpmate
