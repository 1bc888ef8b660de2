#include "perft/suite_report.hpp"

#include "io/json_writer.hpp"
#include "io/utf8.hpp"
#include "perft/count_text.hpp"

namespace warpmate {
namespace {

std::string fault_text(const EngineFault& fault) {
  std::string text = "  position: " + fault.fen + '\n';
  if (!fault.moves.empty()) {
    text += "  reached by:";
    for (const std::string& move : fault.moves) text.append(" ").append(move);
    text += '\n';
  }
  for (const std::string& reason : fault.reasons) text.append("  ").append(reason).append("\n");
  return text;
}

void write_fault(io::JsonWriter& json, const EngineFault& fault) {
  json.begin_object();
  json.field("fen", fault.fen);
  json.field("moves", fault.moves);
  json.field("missing", fault.missing);
  json.field("extra", fault.extra);
  json.field("reasons", fault.reasons);
  json.end_object();
}

}  // namespace

std::string place_of(const Suite& suite, const SuiteRow& row) {
  return io::printable(suite.file) + ':' + std::to_string(row.line) + ": ";
}

std::string outcome_text(const SuiteOutcome& outcome) {
  const std::string start = place_of(outcome.suite, outcome.row) + "error: ";
  if (!outcome.depth) return start + io::printable(outcome.row.error) + '\n';
  if (!outcome.differs()) return "";
  return start + "depth " + std::to_string(*outcome.depth) + ": expected " +
         digits_of(*outcome.expected) + ", found " + digits_of(*outcome.found) + " in " +
         to_fen(outcome.row.position) + '\n' + (outcome.fault ? fault_text(*outcome.fault) : "");
}

std::string outcome_json(const SuiteOutcome& outcome) {
  std::string row;
  io::JsonWriter json(row);
  json.begin_object();
  json.field("file", outcome.suite.file);
  json.field("line", outcome.row.line);
  const bool has_run = outcome.depth.has_value();
  json.field_if(has_run, "fen", has_run ? to_fen(outcome.row.position) : "");
  json.field("depth", outcome.depth);
  json.field("ok", has_run && !outcome.differs());
  json.field_if(!has_run, "error", outcome.row.error);
  json.key("fault");
  outcome.fault ? write_fault(json, *outcome.fault) : json.value(std::nullopt);
  // A count has up to 128 bits.
  json.key("expected").raw(outcome.expected ? digits_of(*outcome.expected) : "null");
  json.key("found").raw(outcome.found ? digits_of(*outcome.found) : "null");
  json.end_object();
  return row += '\n';
}

std::string suite_line(const SuiteRow& row) {
  std::string line = to_fen(row.position);
  for (const auto& [depth, count] : row.counts) {
    line.append(" ;D").append(std::to_string(depth)).append(" ").append(digits_of(*count));
  }
  return line + '\n';
}

}  // namespace warpmate
