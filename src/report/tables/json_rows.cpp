#include <array>

#include "game/facts/outcome.hpp"
#include "io/json_writer.hpp"
#include "report/tables/rows.hpp"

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

}  // namespace warpmate
