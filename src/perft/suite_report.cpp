#include "perft/suite_report.hpp"

#include <nlohmann/json.hpp>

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
  using Json = nlohmann::ordered_json;
  Json row;
  row["file"] = outcome.suite.file;
  row["line"] = outcome.row.line;
  row["fen"] = outcome.depth ? Json(to_fen(outcome.row.position)) : Json();
  row["depth"] = outcome.depth ? Json(*outcome.depth) : Json();
  row["ok"] = outcome.depth && !outcome.differs();
  row["error"] = outcome.depth ? Json() : Json(outcome.row.error);
  Json& fault = row["fault"];
  if (outcome.fault) {
    fault["fen"] = outcome.fault->fen;
    fault["moves"] = outcome.fault->moves;
    fault["missing"] = outcome.fault->missing;
    fault["extra"] = outcome.fault->extra;
    fault["reasons"] = outcome.fault->reasons;
  }
  // The library's numbers end at 64 bits.
  const auto number = [](std::optional<Count> count) { return count ? digits_of(*count) : "null"; };
  std::string text = row.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.pop_back();
  return text + ",\"expected\":" + number(outcome.expected) +
         ",\"found\":" + number(outcome.found) + "}\n";
}

std::string suite_line(const SuiteRow& row) {
  std::string line = to_fen(row.position);
  for (const auto& [depth, count] : row.counts) {
    line.append(" ;D").append(std::to_string(depth)).append(" ").append(digits_of(*count));
  }
  return line + '\n';
}

}  // namespace warpmate
