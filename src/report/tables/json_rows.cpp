#include <array>

#include "game/facts/outcome.hpp"
#include "io/json_writer.hpp"
#include "report/tables/rows.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

std::string_view name_of(GameStatus status) {
  constexpr std::array<std::string_view, 3> kNames{"ok", "invalid", "skipped"};
  return kNames[static_cast<std::size_t>(status)];
}

std::string_view name_of(Ending ending) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"none", "checkmate", "stalemate", "insufficient_material", "fivefold_repetition",
       "seventy_five_moves", "threefold_repetition", "fifty_moves"});
  return kNames[static_cast<std::size_t>(ending)];
}

void write_diagnostic(io::JsonWriter& json, const pgn::Diagnostic& diagnostic) {
  json.begin_object();
  json.field("severity", name_of(severity_of(diagnostic.code)));
  json.field("code", name_of(diagnostic.code));
  json.field("line", diagnostic.place.line);
  json.field("column", diagnostic.place.column);
  json.field("message", diagnostic.message);
  json.end_object();
}

std::vector<std::string> uci_words(std::span<const Move> moves, const Position& start) {
  std::vector<std::string> words;
  words.reserve(moves.size());
  for (const Move move : moves) words.push_back(to_uci(move, has_chess960_rights(start)));
  return words;
}

void write_lines(io::JsonWriter& json, std::span<const ScoredLine> lines, const Position& start) {
  json.begin_array();
  for (const ScoredLine& line : lines) {
    const std::vector<std::string> pv = uci_words(line.moves, start);
    json.begin_object();
    json.field("move", pv.front());
    json.field_if(!line.eval.is_mate(), "cp", line.eval.value);
    json.field_if(line.eval.is_mate(), "mate", line.eval.value);
    json.field("pv", pv);
    json.end_object();
  }
  json.end_array();
}

}  // namespace

std::string validation_json(const CheckedGame& game) {
  const bool ok = game.status == GameStatus::Ok;
  const bool has_outcome = ok && !game.is_position;
  std::string row;
  io::JsonWriter json(row);
  json.begin_object();
  json.field("file", game.file);
  json.field("game", game.number);
  json.field("line", game.line);
  json.field("status", name_of(game.status));
  json.field("white", game.written.tag_value("White"));
  json.field("black", game.written.tag_value("Black"));
  json.field_if(!game.is_position, "result", name_of(game.written.result()));
  json.field_if(ok, "plies", game.moves.size());
  json.field_if(ok, "final_fen", ok ? to_fen(game.end) : "");
  json.field_if(ok, "ending", name_of(game.ending));
  json.field_if(has_outcome, "outcome", has_outcome ? name_of(outcome_of(game)) : "");
  json.key("diagnostics").begin_array();
  for (const pgn::Diagnostic& diagnostic : game.diagnostics.all())
    write_diagnostic(json, diagnostic);
  json.end_array();
  json.end_object();
  return row;
}

std::string evaluation_json(const CheckedGame& position, const Evaluation& evaluation) {
  const bool ok = position.status == GameStatus::Ok;
  const std::vector<std::string> pv = uci_words(evaluation.line, position.end);
  std::optional<std::string_view> error;
  for (const pgn::Diagnostic& diagnostic : position.diagnostics.all()) {
    if (severity_of(diagnostic.code) == pgn::Severity::Error) error = diagnostic.message;
  }
  std::string row;
  io::JsonWriter json(row);
  json.begin_object();
  json.field("file", position.file);
  json.field("line", position.line);
  json.field_if(ok, "fen", ok ? to_fen(position.end) : "");
  json.field_if(ok && !evaluation.eval.is_mate(), "cp", evaluation.eval.value);
  json.field_if(ok && evaluation.eval.is_mate(), "mate", evaluation.eval.value);
  json.field_if(!pv.empty(), "best", pv.empty() ? "" : pv.front());
  json.field_if(ok, "pv", pv);
  json.field_if(ok, "depth", evaluation.depth);
  json.field_if(ok, "nodes", evaluation.nodes);
  json.field("error", error);
  if (evaluation.test_id) {
    json.field("solved", evaluation.is_solved);
    json.field_if(!evaluation.test_id->empty(), "id", *evaluation.test_id);
  }
  if (evaluation.lines) {
    json.key("lines");
    ok ? write_lines(json, *evaluation.lines, position.end) : json.value(std::nullopt);
  }
  json.end_object();
  return row;
}

}  // namespace warpmate
