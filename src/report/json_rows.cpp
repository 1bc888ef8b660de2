#include <array>
#include <nlohmann/json.hpp>

#include "game/outcome.hpp"
#include "report/rows.hpp"
#include "warpmate/notation/uci.hpp"

namespace warpmate {
namespace {

using Json = nlohmann::ordered_json;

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

template <typename Value>
Json value_if(bool exists, const Value& value) {
  return exists ? Json(value) : Json();
}

Json tag_of(const CheckedGame& game, std::string_view name) {
  const std::optional<std::string> value = game.written.tag_value(name);
  return value ? Json(*value) : Json();
}

std::string dump(const Json& row) {
  return row.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string validation_json(const CheckedGame& game) {
  const bool ok = game.status == GameStatus::Ok;
  Json row;
  row["file"] = game.file;
  row["game"] = game.number;
  row["line"] = game.line;
  row["status"] = name_of(game.status);
  row["white"] = tag_of(game, "White");
  row["black"] = tag_of(game, "Black");
  row["result"] = value_if(!game.is_position, name_of(game.written.result()));
  row["plies"] = value_if(ok, game.moves.size());
  row["final_fen"] = ok ? Json(to_fen(game.end)) : Json();
  row["ending"] = value_if(ok, name_of(game.ending));
  row["outcome"] = ok && !game.is_position ? Json(name_of(outcome_of(game))) : Json();
  Json& diagnostics = row["diagnostics"] = Json::array();
  for (const pgn::Diagnostic& diagnostic : game.diagnostics.all()) {
    Json& entry = diagnostics.emplace_back();
    entry["severity"] = name_of(severity_of(diagnostic.code));
    entry["code"] = name_of(diagnostic.code);
    entry["line"] = diagnostic.place.line;
    entry["column"] = diagnostic.place.column;
    entry["message"] = diagnostic.message;
  }
  return dump(row);
}

std::string evaluation_json(const CheckedGame& position, const Evaluation& evaluation) {
  const bool ok = position.status == GameStatus::Ok;
  Json pv = Json::array();
  for (const Move move : evaluation.line) {
    pv.push_back(to_uci(move, has_chess960_rights(position.end)));
  }
  Json row;
  row["file"] = position.file;
  row["line"] = position.line;
  row["fen"] = ok ? Json(to_fen(position.end)) : Json();
  row["cp"] = value_if(ok && !evaluation.eval.is_mate(), evaluation.eval.value);
  row["mate"] = value_if(ok && evaluation.eval.is_mate(), evaluation.eval.value);
  row["best"] = pv.empty() ? Json() : pv.front();
  row["pv"] = value_if(ok, pv);
  row["depth"] = value_if(ok, evaluation.depth);
  row["nodes"] = value_if(ok, evaluation.nodes);
  Json& error = row["error"];
  for (const pgn::Diagnostic& diagnostic : position.diagnostics.all()) {
    if (severity_of(diagnostic.code) == pgn::Severity::Error) error = diagnostic.message;
  }
  return dump(row);
}

}  // namespace warpmate
